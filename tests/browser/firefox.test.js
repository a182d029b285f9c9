import assert from "node:assert/strict";
import { test } from "node:test";
import puppeteer from "puppeteer-core";
import { find } from "../../tools/browser.js";
import { eventually, site } from "./site.js";

test("in Firefox the opening example runs to its end, and so does an embedded one", async (context) => {
  const executablePath = process.env.FIREFOX ?? find(["firefox-esr", "firefox"]);
  const browser = await puppeteer.launch({ browser: "firefox", executablePath });
  context.after(() => browser.close());
  const [page, errors] = [await browser.newPage(), []];
  page.on("pageerror", (error) => errors.push(error.message));
  await page.setViewport({ width: 1440, height: 900 });
  // Puppeteer's own waiting evaluates text, which the site's policy forbids.
  const appears = (selector) =>
    eventually(async () => Boolean(await page.$(`pierce/${selector}`)), true);
  for (const path of ["site/", "tests/browser/embeds.html"]) {
    await page.goto(`${site.url}/${path}`);
    await appears("table");
    await (await page.$("pierce/[aria-label='Go to the end']")).click();
    await appears(".timeline li:last-child.done");
    const cells = await page.$$eval(
      "pierce/[data-table='ORDERS.active'] tbody tr:first-child td",
      (cells) => cells.map((cell) => cell.textContent).filter(Boolean),
    );
    assert.deepEqual(cells.slice(0, 2), ["1001", "70"]);
  }
  assert.deepEqual(errors, []);
});
