import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import puppeteer from "puppeteer-core";
import { find, root, serve } from "../../tools/browser.js";
import { eventually, site, whenStored } from "./site.js";

async function firefoxPage(context) {
  const executablePath = process.env.FIREFOX ?? find(["firefox-esr", "firefox"]);
  const browser = await puppeteer.launch({ browser: "firefox", executablePath });
  context.after(() => browser.close());
  const page = await browser.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  await page.setViewport({ width: 1440, height: 900 });
  // Puppeteer's own waiting evaluates text, which the site's policy forbids.
  const appears = (selector) =>
    eventually(async () => Boolean(await page.$(`pierce/${selector}`)), true);
  return { page, errors, appears };
}

test("in Firefox a lesson opens without the server, after one visit", async (context) => {
  const { page, errors, appears } = await firefoxPage(context);
  const server = await serve({ site: join(root, "dist") });
  context.after(server.close);
  await page.goto(`${server.url}/site/`);
  await whenStored(page);
  server.close();
  await page.goto(`${server.url}/site/?lesson=one-order`);
  await appears(".lesson .predict");
  assert.deepEqual(errors, []);
});

test("in Firefox the opening example runs to its end, and so does an embedded one", async (context) => {
  const { page, errors, appears } = await firefoxPage(context);
  for (const path of ["site/", "tests/browser/embeds.html"]) {
    await page.goto(`${site.url}/${path}`);
    await appears("[data-table]");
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
