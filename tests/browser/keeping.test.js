import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { root } from "../../tools/browser.js";
import { eventually, site, visit } from "./site.js";

const stored = (name) => readFileSync(join(root, "tests/stored", name));
const OWN = `format = 1
title = "Mine"
field = { ORDER = "CHAR(4)", QTY = "INT" }
datasource.SALES.fields = ["ORDER", "QTY"]
[[step]]
load = "SALES"
file = "a.csv"
`;

const saved = (user) => eventually(() => user.page.locator(".keeping").textContent(), "Saved");

async function withOwnFile(options) {
  const user = await visit("", options);
  await user.choose(["own.toml", OWN], ["a.csv", "ORDER;QTY\nA;1\n"]);
  await user.sees("Mine");
  await user.click("Step");
  await user.has("SALES.psa", ["1 A 1"]);
  return user;
}

async function load(user, row) {
  await user.click("Load SALES");
  await user.field("Rows").fill(`ORDER | QTY\n${row}`);
  await user.click("Load");
  await user.closed();
}

const putSave = (user, save, files = []) =>
  user.page.evaluate(
    ([save, files]) =>
      new Promise((resolve) => {
        const opening = indexedDB.open("stagelab", 1);
        opening.onsuccess = () => {
          const transaction = opening.result.transaction(["saves", "files"], "readwrite");
          transaction.objectStore("saves").put(save, save.id);
          files.forEach(([name, text]) => transaction.objectStore("files").put(new Blob([text]), [save.id, name]));
          transaction.oncomplete = () => resolve(opening.result.close());
        };
      }),
    [save, files],
  );

test("a reload keeps the steps, the file and an unapplied text", async () => {
  const user = await withOwnFile();
  await load(user, "B | 2");
  const draft = (await user.text()) + "# not applied";
  await user.field("Scenario text").fill(draft);
  await user.page.waitForTimeout(600);
  await saved(user);
  await user.page.reload();
  await eventually(() => user.page.getByRole("textbox", { name: "Scenario text" }).inputValue(), draft);
  await user.click("Flow");
  await user.has("SALES.psa", ["1 A 1", "2 B 2"]);
});

test("two tabs that change one experiment keep both courses", async () => {
  const first = await withOwnFile();
  await saved(first);
  const second = await visit("", { context: first.page.context() });
  await second.click("Open");
  await second.page.locator(".saves .choice").click();
  await second.has("SALES.psa", ["1 A 1"]);
  await load(first, "B | 2");
  await first.has("SALES.psa", ["1 A 1", "2 B 2"]);
  await saved(first);
  await load(second, "C | 3");
  await second.sees("Another tab has changed this experiment");
  await saved(second);
  for (const [user, row] of [
    [first, "2 B 2"],
    [second, "2 C 3"],
  ]) {
    await user.page.reload();
    await user.has("SALES.psa", ["1 A 1", row]);
  }
});

test("a killed worker is noticed, and a new one takes up the scenario and its file", async () => {
  const user = await withOwnFile();
  await user.page.workers()[0].evaluate(() => void setTimeout(() => self.close()));
  await user.sees("The engine has stopped");
  await user.click("Restart the engine");
  await user.has("SALES.psa", []);
  await user.click("Step");
  await user.has("SALES.psa", ["1 A 1"]);
});

for (const [what, sabotage, words] of [
  [
    "full",
    () =>
      (IDBObjectStore.prototype.put = () => {
        throw new DOMException("", "QuotaExceededError");
      }),
    "storage is full",
  ],
  [
    "blocked",
    () =>
      (IDBFactory.prototype.open = () => {
        throw new DOMException("", "SecurityError");
      }),
    "does not let this page store",
  ],
])
  test(`a ${what} store says so, and the work can be downloaded and opened again`, async () => {
    const context = await site.browser.newContext();
    await context.addInitScript(sabotage);
    const user = await withOwnFile({ context });
    await user.sees(words);
    await user.click("Download…");
    const file = await user.download(/^The experiment/);
    const other = await visit();
    await other.choose(["mine.stagelab", file]);
    await other.has("SALES.psa", ["1 A 1"]);
  });

test("a damaged save does not block the start, and can be downloaded", async () => {
  const user = await withOwnFile();
  await saved(user);
  const [[id]] = await user.page.evaluate(async () => (await import("/js/store.js")).list());
  await putSave(user, { id, title: "Mine", head: "stagelab 1 900\nscenario 800\ncut short" });
  await user.page.reload();
  await user.sees("it is damaged or cut short");
  await user.click("Close");
  await user.total("CUBE", "50");
  await user.click("Open");
  assert.match(String(await user.download("Download Mine")), /cut short/);
});

test("a link holds the scenario, a small file, the step and the view", async () => {
  const user = await withOwnFile();
  await user.click("Monitor");
  await user.click("Share");
  const reader = await visit(new URL(await user.field("Link").inputValue()).hash);
  await reader.page.getByRole("table", { name: "Requests" }).waitFor();
  await reader.click("Flow");
  await reader.has("SALES.psa", ["1 A 1"]);
});

test("a link says that a file is too big for it, and its reader is asked", async () => {
  const user = await visit();
  await user.choose(["own.toml", OWN], ["a.csv", "ORDER;QTY\n" + "A;1\n".repeat(3e5)]);
  await user.sees("Mine");
  await user.click("Share");
  await user.sees("too big for a link");
  await (await visit(new URL(await user.field("Link").inputValue()).hash)).sees("Choose a.csv");
});

test("a scenario fetches nothing from another site unasked", async () => {
  const user = await visit();
  await user.choose(["own.toml", OWN.replace("a.csv", "https://example.invalid/a.csv")]);
  await user.sees("Fetch it from example.invalid");
});

test("the link, the file and the save of format 1 open", async () => {
  const rows = ["1 Ä 1", "2 B 2"];
  await (await visit(String(stored("1.link")).trim())).has("SALES.psa", rows);
  const user = await visit();
  await user.choose(["1.stagelab", stored("1.stagelab")]);
  await user.has("SALES.psa", rows);
  const other = await visit();
  await other.page.evaluate(async () => (await import("/js/store.js")).list());
  const { save, files } = JSON.parse(stored("1.save.json"));
  await putSave(other, save, files);
  await other.click("Open");
  await other.page.locator(".saves .choice").click();
  await other.has("SALES.psa", rows);
});
