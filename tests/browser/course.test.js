// The course, a trainer's own lesson, the presenter view and the rules, as their users meet them.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { eventually, newPage, site, visit } from "./site.js";

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");
const titles = read("www/lessons/course.txt")
  .split("\n")
  .flatMap((line) => line.split(" | ").slice(1, 2));
const ticks = (user) =>
  user.page.locator(".goals .tick").evaluateAll((all) => all.map((own) => own.ariaLabel));
const standings = async (user) =>
  String(await user.download("Export progress"))
    .split(/\r?\n/)
    .map((line) => line.split(",").slice(0, 3).join(" ").trim())
    .filter((line) => line && !line.includes(" new"))
    .slice(1);

test("a learner predicts, errs, is told why, reloads, and solves the first lesson", async () => {
  const user = await visit();
  await user.click("Learn");
  await user.click("Start the first lesson");
  await user.click("70");
  assert.equal(
    await user.page.getByRole("button", { name: /^(Model|Load|Manage|Scenario text)/ }).count(),
    0,
  );
  await user.click("Hint");
  for (const dtp of ["TO_SHORTCUT", "TO_ORDERS"]) await user.click(`Run ${dtp}`);
  await user.sees("The active table of ORDERS has a total of QTY 50, not 70.");
  await eventually(() => ticks(user), ["Met", "Not met", "Not met"]);
  await user.sees("You predict 70");
  assert.equal(await user.page.locator(".hint").count(), 1);
  await user.page.locator(".timeline li:last-child.done", { hasText: "To ORDERS" }).waitFor();
  await user.sees("Saved");
  await user.page.reload();
  await eventually(() => ticks(user), ["Met", "Not met", "Not met"]);
  await user.sees("You predict 70");
  await user.click("Activate ORDERS");
  await user.click("Run TO_CUBE");
  await user.page.getByRole("heading", { name: "Solved" }).waitFor();
  await user.click("Learn");
  await user.sees(`1 of ${titles.length} solved`);
  assert.deepEqual(await standings(user), ["one-order solved wrong"]);
  await user.click("Open");
  await user.sees("Examples");
  assert.equal(await user.page.locator(".saves").count(), 0);
});

test("Show me plays each lesson to its goals, and Next lesson leads through the whole course", async () => {
  const user = await visit("?lesson=one-order");
  for (const title of titles) {
    await user.page.getByRole("heading", { name: title, level: 1 }).waitFor();
    await user.page.locator(".predict button").first().click();
    assert.ok(!(await ticks(user)).includes("Met"), title);
    await user.click("Show me");
    await user.page.locator(".lesson.solved .outcome button").click();
  }
  await user.sees(`0 of ${titles.length} solved`);
  assert.equal(
    (await standings(user)).filter((line) => line.includes(" watched ")).length,
    titles.length,
  );
});

test("progress comes back from its file, also after a spreadsheet, and a bad file changes nothing", async () => {
  const stored = read("tests/stored/1.progress.csv");
  for (const text of [stored, stored.replaceAll(",", ";")]) {
    const user = await visit();
    await user.click("Learn");
    const choose = (text) =>
      user.page
        .locator(".course input")
        .setInputFiles({ name: "p.csv", mimeType: "text/csv", buffer: Buffer.from(text) });
    await choose(text.replace("watched", "seen"));
    await user.sees("line 3 is not a lesson with its standing");
    await user.click("Close");
    assert.deepEqual(await standings(user), []);
    await choose(text);
    await user.sees(`1 of ${titles.length} solved`);
    assert.deepEqual(await standings(user), [
      "one-order solved wrong",
      "three-tables watched right",
      "own-My-lesson begun",
    ]);
  }
});

test("a trainer makes a lesson by mouse and hands it out as a link", async () => {
  const trainer = await visit();
  await trainer.click("Go to the end");
  await trainer.total("CUBE", "110");
  await trainer.click("Share");
  await trainer.page.getByRole("button", { name: "Make a lesson" }).click();
  await trainer.field("Title").fill("Mend <b>it</b>");
  await trainer.field("The learner takes over").selectOption("12");
  await trainer.click("Make the lesson");
  await trainer.sees("A lesson needs a goal");
  await trainer.field("Add a goal").selectOption({ label: "A report on CUBE totals 110 in QTY" });
  await trainer.field("While it is not met, say").fill("The cube is behind.");
  await trainer.page.getByLabel("Activate", { exact: true }).uncheck();
  await trainer.field("Question").fill("How much?");
  await trainer.field("Choices").fill("110\n130\n");
  await trainer.field("The right answer").selectOption("110");
  await trainer.page.keyboard.press("Escape");
  await trainer.click("Keep editing");
  await trainer.click("Make the lesson");
  await trainer.closed();
  await trainer.click("Edit the lesson…");
  await trainer.field("Add a goal").selectOption({ label: "The F table of CUBE has 4 rows" });
  await trainer.click("Apply");
  await trainer.closed();
  await trainer.click("Hand it out…");

  const learner = await visit(new URL(await trainer.field("Link").inputValue()).hash);
  await learner.page.getByRole("heading", { name: "Mend <b>it</b>" }).waitFor();
  await learner.click("110");
  await learner.sees("The cube is behind.");
  assert.equal(
    await learner.page.getByRole("button", { name: /^(Activate ORDERS|Hand it out)/ }).count(),
    0,
  );
  await learner.click("Run TO_CUBE");
  await learner.sees("You were right.");
});

test("a clicker leads through a lesson in large type, and on to the next", async () => {
  const user = await visit("?lesson=one-order");
  const height = async () => (await user.page.locator(".sentence").boundingBox()).height;
  const small = await height();
  await user.click("Present");
  await eventually(async () => (await height()) > small * 1.2, true);
  const press = async (key, done) => {
    await user.page.keyboard.press(key);
    await eventually(() => user.page.locator(".timeline li.done").count(), done);
  };
  await press("PageDown", 7);
  await user.total("SHORTCUT", "120");
  await press("PageUp", 6);
  await user.total("SHORTCUT", "50");
  for (const done of [7, 8, 9, 10]) await press("ArrowRight", done);
  await user.total("CUBE", "70");
  await user.page.keyboard.press("PageDown");
  await user.page.getByRole("heading", { name: titles[1] }).waitFor();
  await user.page.keyboard.press("Escape");
  await user.page.getByRole("button", { name: "Present" }).waitFor();
});

test("a term has its gloss, and an explanation leads to its rules and on to a scenario", async () => {
  const user = await visit();
  assert.match(
    await user.page.locator("aside .term", { hasText: "cube" }).getAttribute("data-gloss"),
    /InfoCube/,
  );
  await user.click("The rules behind this");
  await user.page.getByRole("button", { name: "Errors", pressed: true }).waitFor();
  const row = user.page.locator(".rulebook tr", { hasText: "are held" }).first();
  const shown = await visit(new URL(await row.locator("a").last().getAttribute("href")).search);
  await shown.click("Go to the end");
  await shown.page.locator(".timeline li:last-child.done").waitFor();
  assert.ok((await shown.page.locator(".timeline li", { hasText: "Check" }).count()) > 0);
  const lost = await visit("?lesson=../index");
  await lost.sees("there is none of that name");
});

test("a lesson stays its course's when another tab has it too, and stays watched after a reload", async () => {
  const first = await visit("?lesson=one-order");
  await first.sees("Saved");
  const second = await visit("?lesson=one-order", { context: first.page.context() });
  await second.click("Run TO_ORDERS");
  await second.page.locator(".timeline li:last-child.done", { hasText: "To ORDERS" }).waitFor();
  await second.sees("Saved");
  await first.click("Run TO_SHORTCUT");
  await first.sees("Another tab has changed");
  await first.sees(`1 of ${titles.length}`);
  await second.click("Show me");
  await second.page.locator(".lesson.solved").waitFor();
  await second.click("Back");
  await second.page.locator(".lesson:not(.solved)").waitFor();
  await second.sees("Saved");
  await second.page.reload();
  await second.page.locator(".lesson:not(.solved)").waitFor();
  await second.click("Go to the end");
  await second.sees("That is one way");
  await second.click("Learn");
  assert.deepEqual(await standings(second), ["one-order watched"]);
});

test("Learn, clicked while the engine still starts, is what opens", async () => {
  const page = await newPage();
  let release;
  const clicked = new Promise((resolve) => (release = resolve));
  await page.context().route("**/worker.js", (route) => clicked.then(() => route.continue()));
  await page.goto(`${site.url}/site/`);
  await page.getByRole("button", { name: "Learn", exact: true }).click();
  await page.getByText("Starting the engine").waitFor();
  release();
  await page.getByRole("button", { name: "Start the first lesson" }).waitFor();
});
