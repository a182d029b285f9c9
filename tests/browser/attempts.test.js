// A learner's attempts and progress outlast reloads, second tabs, Back and double clicks.

import assert from "node:assert/strict";
import { test } from "node:test";
import { saved } from "./experiments.js";
import { eventually, visit } from "./site.js";

const goalsMet = (user, count) => eventually(() => user.page.locator(".goals .met").count(), count);

async function takeAgain(user) {
  await user.click("Learn");
  await user.page.locator(".chapters li button").first().click();
}

test("a prediction is kept before the first act, and an attempt after the solution was watched", async () => {
  const user = await visit("?lesson=one-order");
  await user.click("70");
  await saved(user);
  const later = await visit("?lesson=one-order", { context: user.page.context() });
  await user.page.close();
  await later.sees("You predict 70");
  await later.click("Show me");
  await later.sees("That is one way");
  await takeAgain(later);
  await later.click("70");
  await later.click("Run TO_SHORTCUT");
  await goalsMet(later, 1);
  await takeAgain(later);
  await later.sees("You predict 70");
  await goalsMet(later, 1);
});

test("a lesson that is solved in a second tab counts, and a double click on Forget does not erase it", async () => {
  const first = await visit("?lesson=one-order");
  await saved(first);
  const second = await visit("?lesson=one-order", { context: first.page.context() });
  for (const user of [first, second]) {
    await user.click("70");
    await user.click("Run TO_SHORTCUT");
    await goalsMet(user, 1);
    await saved(user);
  }
  await first.click("Learn");
  await second.page.reload();
  for (const button of ["Run TO_ORDERS", "Activate ORDERS", "Run TO_CUBE"])
    await second.click(button);
  await first.sees(/^1 of \d+ solved/);
  await first.page.getByRole("button", { name: "Forget…" }).dblclick();
  await first.click("Keep it");
  await first.sees(/^1 of \d+ solved/);
  await first.click("Forget…");
  await first.click("Forget it for good");
  await first.sees(/^0 of \d+ solved/);
});

test("the browser's Back leads from a lesson to the course, and Forward to the attempt", async () => {
  const user = await visit();
  await user.click("Learn");
  await user.click("Start the first lesson");
  await user.click("70");
  await user.click("Run TO_SHORTCUT");
  await goalsMet(user, 1);
  await user.page.goBack();
  await user.sees("Learn how BW stages data");
  assert.equal(new URL(user.page.url()).search, "");
  await user.page.goForward();
  await goalsMet(user, 1);
});
