// What really happens to users: a file changes on disk, memory or storage runs out, the engine's worker ends.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { launch } from "../../tools/browser.js";
import { OWN, linkOf, load, saved, status, withOwnFile } from "./experiments.js";
import { eventually, newPage, site, userOf, visit } from "./site.js";

const end = (worker) => worker.evaluate(() => void setTimeout(() => self.close()));

test("a file that is overwritten on disk and loaded again is a delta, and the first load keeps its rows", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "stagelab-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const path = join(folder, "sales.csv");
  const user = await visit();
  const choose = () => user.page.locator("header input[type=file]").setInputFiles(path);
  const total = (reader, text) =>
    eventually(() => reader.page.locator(".card .totals dd").last().textContent(), text);

  writeFileSync(path, "ORDER;QTY\nA1;10\nB2;20\n");
  await choose();
  await user.click("Build a flow and run it");
  await total(user, "30");
  await saved(user);

  writeFileSync(path, "ORDER;QTY\nA1;15\nC3;100\nD4;1000\n");
  await choose();
  await user.click(/^Load it into/);
  await user.click("Load");
  await user.closed();
  const rows = ["1 A1 10", "1 B2 20", "5 A1 15", "5 C3 100", "5 D4 1000"];
  await user.has("FILE.psa", rows);

  rmSync(path);
  await user.click("Reset");
  await user.has("FILE.psa", []);
  await user.click("Play");
  await user.has("FILE.psa", rows);
  await total(user, "30");
  await saved(user);
  await user.click("Share");
  const other = await visit();
  await other.choose(["mine.stagelab", await user.download(/^The experiment/)]);
  await other.has("FILE.psa", rows);
  await user.page.reload();
  await user.has("FILE.psa", rows);
});

test("a worker that has ended is noticed, and a new one takes up the experiment where it was", async () => {
  const user = await withOwnFile();
  await end(user.page.workers()[0]);
  await user.sees("The engine has stopped");
  await user.click("Restart the engine");
  await load(user, "B | 2");
  await user.has("SALES.psa", ["1 A 1", "2 B 2"]);
});

const HUNGRY = `format = 1
title = "Hungry"
field = { ORDER = "CHAR(10)", QTY = "INT" }
datasource.SALES.fields = ["ORDER", "QTY"]
[[step]]
generate = "SALES"
count = 10_000_000
`;

test("after memory runs out in a link or a save, the engine starts again and the work is saved", async (t) => {
  const author = await visit();
  await author.choose(["hungry.toml", HUNGRY]);
  await author.sees("Hungry");
  const link = await linkOf(author);

  // A page of WebAssembly's memory has 64 KB, so each module gets 16 MB.
  const browser = await launch(["--js-flags=--wasm-max-mem-pages=256"]);
  t.after(() => browser.close());
  const user = userOf(await newPage({ context: await browser.newContext() }));
  await user.page.goto(`${site.url}/site/?step=1${link}`);
  await user.sees("The engine has stopped");
  await user.click("Restart the engine");
  await load(user, "B | 2");
  await user.has("SALES.psa", ["1 B 2"]);

  await user.click("Go to the end");
  await user.sees("The engine has stopped");
  await user.click("Restart the engine");
  await user.has("SALES.psa", ["1 B 2"]);
  await saved(user);
  await user.page.reload();
  await user.has("SALES.psa", ["1 B 2"]);
});

test("work that follows the end of a worker while a save opens is saved", async () => {
  const user = await withOwnFile();
  await saved(user);
  // The worker takes the order to open, and ends in place of obeying it.
  await user.page.workers()[0].evaluate(() => void (self.onmessage = () => self.close()));
  await user.click("Open");
  await user.page.locator(".saves .choice").click();
  await user.sees("The engine has stopped");
  await user.click("Restart the engine");
  await user.has("SALES.psa", []);
  await user.click("Step");
  await user.has("SALES.psa", ["1 A 1"]);
  await load(user, "B | 2");
  await user.has("SALES.psa", ["1 A 1", "2 B 2"]);
  await saved(user);
  await user.page.reload();
  await user.has("SALES.psa", ["1 A 1", "2 B 2"]);
});

test("a full quota is told, the download has everything, and saving goes on once there is room", async () => {
  const user = await visit();
  const devTools = await user.page.context().newCDPSession(user.page);
  await devTools.send("Storage.overrideQuotaForOrigin", { origin: site.url, quotaSize: 200_000 });
  await user.choose(["own.toml", OWN], ["a.csv", `ORDER;QTY\nA;1\n${"\n".repeat(1e6)}`]);
  await user.sees("The browser's storage is full");
  await user.click("Step");
  await user.has("SALES.psa", ["1 A 1"]);
  await status(user, "Not saved");
  await user.click("Download…");
  const other = await visit();
  await other.choose(["mine.stagelab", await user.download(/^The experiment/)]);
  await other.has("SALES.psa", ["1 A 1"]);

  await user.click("Close");
  await devTools.send("Storage.overrideQuotaForOrigin", { origin: site.url });
  await user.click("Try again");
  await saved(user);
  await user.page.reload();
  await user.has("SALES.psa", ["1 A 1"]);
});

test("a link is copied to the clipboard, and cells from a spreadsheet are pasted from it", async () => {
  const user = await withOwnFile({ permissions: ["clipboard-read", "clipboard-write"] });
  await user.click("Share");
  await user.click("Copy the link");
  await user.sees("Copied");
  assert.equal(
    await user.page.evaluate(() => navigator.clipboard.readText()),
    await user.field("Link").inputValue(),
  );
  await user.click("Close");

  await user.page.evaluate(() => navigator.clipboard.writeText("B\t2\r\nC\t30\r\n"));
  await user.click("Load SALES");
  await user.page.keyboard.press("ControlOrMeta+V");
  await user.click("Load");
  await user.has("SALES.psa", ["1 A 1", "2 B 2", "2 C 30"]);
});

test("a clipboard that refuses is not called Copied", async () => {
  const user = await visit("", { permissions: [] });
  await user.page.context().grantPermissions([]);
  await user.click("Share");
  await user.click("Copy the link");
  await user.sees("Select the text, and copy it yourself");
  assert.equal(await user.page.getByRole("button", { name: "Copied" }).count(), 0);
});
