import assert from "node:assert/strict";
import { copyFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { serve } from "../../tools/browser.js";
import { eventually, newPage, userOf } from "../browser/site.js";
import { outside, packaged, run, version } from "./outside.js";

const SITE = `stagelab-site-${version}.tar.gz`;

async function takeLesson(page, address) {
  await page.goto(`${address}?lesson=one-order`);
  await page.getByLabel("Speed").selectOption("Max");
  await page.locator(".lesson .predict").locator("button, input").first().click();
  await page.getByRole("button", { name: "Show me", exact: true }).click();
  await page.locator(".lesson.solved").waitFor();
}

test("the unpacked site runs a lesson under a sub-path", async (context) => {
  const folder = join(outside, "training/bw 7");
  mkdirSync(folder, { recursive: true });
  run(folder, "tar", "-xzf", packaged(SITE));
  const server = await serve({ intranet: outside });
  context.after(server.close);
  await takeLesson(await newPage({}, server.url), `${server.url}/intranet/training/bw%207/`);
});

async function fromDisk() {
  copyFileSync(packaged("stagelab.html"), join(outside, "stagelab.html"));
  const address = pathToFileURL(join(outside, "stagelab.html")).href;
  return { address, page: await newPage({ offline: true }, address) };
}

test("the one-file copy runs a lesson from disk, offline", async () => {
  const { page, address } = await fromDisk();
  await takeLesson(page, address);
});

test("the one-file copy shows the licences", async () => {
  const { page, address } = await fromDisk();
  await page.goto(address);
  const user = userOf(page);
  await user.click("Learn");
  await page.getByText("Open-source licences").click();
  await user.sees(/toml_edit \S+ \(MIT/);
});

test("the site and the npm package name each bundled crate, with its notices", () => {
  const notices = run(outside, "tar", "-xzOf", packaged(SITE), "./licenses.txt");
  // One of each module, one that comes without a text, and one under two licences at once.
  for (const name of ["pulldown-cmark", "fluent-bundle", "calamine", "yew", "encoding_rs"])
    assert.match(notices, new RegExp(`^${name} \\d`, "m"));
  assert.match(notices, /Copyright © WHATWG/);
  assert.doesNotMatch(notices, /^(clap|syn) |NOT FOUND/m);
  const tarball = packaged(`stagelab-${version}.tgz`);
  assert.equal(run(outside, "tar", "-xzOf", tarball, "package/licenses.txt"), notices);
});

test("the one-file copy writes and reads a workbook", async () => {
  const { page, address } = await fromDisk();
  await page.goto(address);
  const user = userOf(page);
  await page.getByRole("button", { name: /^Enlarge ORDERS.active/ }).click();
  const workbook = await user.download("Download as Excel");
  await page.goto(address);
  await user.choose(["back.xlsx", workbook]);
  await eventually(async () => (await user.rows("Preview")).length > 0, true);
});
