import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { root } from "../../tools/browser.js";
import { OWN, load, saved, status, withOwnFile } from "./experiments.js";
import { eventually, site, visit } from "./site.js";

const stored = (name) => readFileSync(join(root, "tests/stored", name));

const putSave = (user, save, files = []) =>
  user.page.evaluate(
    ([save, files]) =>
      new Promise((resolve) => {
        const opening = indexedDB.open("stagelab", 1);
        opening.onsuccess = () => {
          const transaction = opening.result.transaction(["saves", "files"], "readwrite");
          transaction.objectStore("saves").put(save, save.id);
          files.forEach(([name, text]) =>
            transaction.objectStore("files").put(new Blob([text]), [save.id, name]),
          );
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
  await eventually(
    () => user.page.getByRole("textbox", { name: "Scenario text" }).inputValue(),
    draft,
  );
  await user.click("Flow");
  await user.has("SALES.psa", ["1 A 1", "2 B 2"]);
});

/** One saved experiment, open in two tabs of the same browser. */
async function inTwoTabs() {
  const first = await withOwnFile();
  await saved(first);
  const second = await visit("", { context: first.page.context() });
  await second.click("Open");
  await second.page.locator(".saves .choice").click();
  await second.has("SALES.psa", ["1 A 1"]);
  return [first, second];
}

test("two tabs that change one experiment keep both courses", async () => {
  const [first, second] = await inTwoTabs();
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

test("a tab stops saying Saved once another has changed its experiment, or the save is deleted", async () => {
  const [first, second] = await inTwoTabs();
  await load(second, "B | 2");
  await status(first, "Changed in another tab");
  await saved(second);
  await second.click("Open");
  await second.click("Delete Mine");
  await second.click("Delete for good");
  await status(second, "");
});

test("a blocked store says so, and the work can be downloaded and opened again", async () => {
  const context = await site.browser.newContext();
  await context.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("", "SecurityError");
    };
  });
  const user = await withOwnFile({ context });
  await user.sees("does not let this page store");
  await user.click("Download…");
  const file = await user.download(/^The experiment/);
  const other = await visit();
  await other.choose(["mine.stagelab", file]);
  await other.has("SALES.psa", ["1 A 1"]);
});

test("a draft that was begun before later steps keeps them, also after a reload", async () => {
  const user = await withOwnFile();
  const draft = (await user.text()).replace("Mine", "Renamed");
  await user.field("Scenario text").fill(draft);
  await user.click("Flow");
  await load(user, "B | 2");
  await user.has("SALES.psa", ["1 A 1", "2 B 2"]);
  await saved(user);
  await user.page.reload();
  await user.has("SALES.psa", ["1 A 1", "2 B 2"]);
  await user.page.getByRole("button", { name: "Scenario text" }).click();
  await user.click("Apply");
  await user.page.getByRole("heading", { name: "Renamed" }).waitFor();
  await user.click("Flow");
  await user.has("SALES.psa", ["1 A 1", "2 B 2"]);
});

test("a draft that changes the same lines as later work cannot be applied over it", async () => {
  const user = await withOwnFile();
  const text = await user.text();
  await user.field("Scenario text").fill(`${text}[[step]]\nwait = "1s"\n`);
  await user.click("Flow");
  await load(user, "B | 2");
  await user.page.getByRole("button", { name: "Scenario text" }).click();
  await user.sees("the scenario has changed in the same lines");
  assert.ok(await user.page.getByRole("button", { name: "Apply" }).isDisabled());
  await user.click("Show both versions");
  assert.match(await user.field("Scenario text").inputValue(), /B \| 2.*=======.*wait = "1s"/s);
});

test("an act that equals the scenario's next step is saved and can be undone", async () => {
  const user = await visit("?step=1");
  const done = () => user.page.locator(".timeline li.done").count();
  await status(user, "");
  await user.click("Run TO_ORDERS");
  await eventually(done, 2);
  await saved(user);
  await user.click("Undo");
  await eventually(done, 1);
});

test("a double click takes out one step, and two quick clicks on Back go back two", async () => {
  const user = await visit();
  const steps = (which) => user.page.locator(`.timeline li${which}`).count();
  await user.click("Go to the end");
  const length = await steps("");
  await eventually(() => steps(".done"), length);
  await user.page.getByRole("button", { name: "Take it out" }).dblclick({ delay: 150 });
  await user.page.getByRole("button", { name: "Back", exact: true }).dblclick();
  await eventually(() => steps(".done"), length - 3);
  assert.equal(await steps(""), length - 1);
});

test("the browser is asked to keep the saves once there is work to lose, and the theme is remembered", async () => {
  const context = await site.browser.newContext();
  await context.addInitScript(() => {
    const { persist } = StorageManager.prototype;
    StorageManager.prototype.persist = function () {
      sessionStorage.asked = "yes";
      return persist.call(this);
    };
  });
  const user = await visit("", { context });
  await user.click("Switch between light and dark");
  assert.equal(await user.page.evaluate(() => sessionStorage.asked), undefined);
  await user.choose(["own.toml", OWN]);
  await saved(user);
  assert.equal(await user.page.evaluate(() => sessionStorage.asked), "yes");
  await user.page.reload();
  await eventually(() => user.page.locator("html").getAttribute("data-theme"), "dark");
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

test("the link, the file and the save of format 2 open on their beat, with their query and their draft", async () => {
  const linked = await visit(String(stored("2.link")).trim());
  const downloaded = await visit();
  await downloaded.choose(["2.stagelab", stored("2.stagelab")]);
  const reopened = await visit();
  const { save, files } = JSON.parse(stored("2.save.json"));
  await reopened.page.evaluate(async () => (await import("/js/store.js")).list());
  await putSave(reopened, save, files);
  await reopened.click("Open");
  await reopened.page.locator(".saves .choice").click();
  for (const user of [linked, downloaded, reopened]) {
    await user.has("query", ["A 1.50"]);
    await user.sees("An InfoPackage reads 1 row");
    await user.sees("Choose big.csv");
  }
  for (const user of [downloaded, reopened]) {
    await user.page.getByRole("button", { name: "Scenario text" }).click();
    await eventually(
      async () => /Drafted.*C \| 3/s.test(await user.field("Scenario text").inputValue()),
      true,
    );
  }
  await linked.choose(["big.csv", "ORDER;QTY\n"]);
  await linked.sees("That had 800,010 bytes");
});
