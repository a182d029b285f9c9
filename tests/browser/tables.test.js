// A whole table in its dialog, and the edits of a scenario that start from its tables.

import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, visit } from "./site.js";

test("a table sorts and filters, and a row still tells its own story", async () => {
  const user = await visit("?step=13");
  await user.click("Enlarge ORDERS.active: 3 rows");
  await user.click("QTY");
  await user.has("ORDERS.active", ["1003 15", "1002 25", "1001 70"]);
  await user.click("QTY");
  await user.click("Add a condition");
  await user.field("Comparison").selectOption("not");
  await user.field("Value").fill("1001");
  await user.has("ORDERS.active", ["1002 25", "1003 15"]);
  await user.sees("2 of 3 rows");
  await user.field("Field").selectOption("QTY");
  await user.field("Value").fill("many");
  await user.sees("Give a value of QTY");
  await user.field("Value").fill("70");
  await user.has("ORDERS.active", ["1002 25", "1003 15"]);
  await user.page.locator("dialog td", { hasText: "25" }).click();
  await user.page.getByRole("button", { name: "Follow ORDER 1002" }).waitFor();
  await eventually(
    () => user.page.locator("[data-table='ORDERS.active'] .traced").allTextContents(),
    ["100225"],
  );
});

test("a check and a title are added by mouse", async () => {
  const user = await visit("?step=13");
  await user.click("Add a check…");
  await user.page.getByRole("button", { name: "A report on CUBE totals 110" }).click();
  await user.sees("As expected, CUBE.report has a total of QTY 110.");
  await user.click("Model…");
  await user.page.getByRole("button", { name: "Title and text" }).click();
  await user.field("Title").fill("Mine");
  await user.click("Apply");
  await user.closed();
  assert.match(await user.text(), /^format = 1\ntitle = "Mine"\n[^]*expect = "CUBE.report"/);
});
