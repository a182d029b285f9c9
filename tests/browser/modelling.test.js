import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, visit } from "./site.js";

test("a formula is tried on a row, shows its fault in place, and changes the result", async () => {
  const user = await visit("?step=13");
  await user.click("Manage TO_CUBE");
  await user.page.locator("dialog .choice", { hasText: "Transformation" }).click();
  await user.page.locator("dialog").last().getByRole("button", { name: "Rule for QTY" }).click();
  await user.field("Rule type").selectOption("formula");
  await user.field("Formula").fill("QTZ * 2");
  await user.sees(/QTZ/);
  await user.field("Formula").fill("QTY * 2");
  await eventually(
    async () =>
      /140/.test(
        await user.page
          .locator("dialog")
          .last()
          .getByRole("button", { name: "Rule for QTY" })
          .textContent(),
      ),
    true,
  );
  await user.click("Apply from the start");
  await user.total("CUBE", "220");
});

test("a changed order reaches the ADSO by push", async () => {
  const user = await visit("?scenario=/examples/sales-orders.toml&step=4");
  await user.click("Post VBAP");
  await user.sees("Post to VBAP");
  await user.click("Close");
  await user.closed();
  await user.click("Edit row 2 of VBAP.rows");
  await user.field("KWMENG").fill("9");
  await user.click("Post");
  await user.closed();
  await user.click("Start the clock");
  await user.has("ITEMS.active", ["4711 000010 BIKE 2 900.00", "4711 000020 HELMET 9 80.00"]);
});

test("a broken chain is repaired from its log", async () => {
  const user = await visit("?scenario=/examples/night-chain.toml&step=3");
  await user.click("Chains");
  await user.page
    .getByRole("button", { name: /^Repair/ })
    .first()
    .click();
  await user.sees("tried again");
});

test("the form of a change step shows what the step sets", async () => {
  const user = await visit("?scenario=/examples/rollback.toml&step=19");
  await user.click("Model…");
  await user.click("Add the field CUSTOMER");
  await user.page.getByRole("button", { name: /^CUSTOMER / }).waitFor();
  await user.page.keyboard.press("Escape");
  await user.closed();
  await user.click("Manage SALES");
  await user.click(/^Settings…/);
  await user.field("CUSTOMER").check();
  await user.click("Apply from now on");
  await user.closed();
  await user.sees("This step sets the fields of SALES to ORDER, QTY and CUSTOMER.");
  await user.click("Edit this step");
  assert.equal(await user.field("CUSTOMER").isChecked(), true);
  await user.field("RECORDMODE").check();
  await user.click("Apply");
  await user.closed();
  assert.match(await user.text(), /to = \["ORDER", "QTY", "CUSTOMER", "RECORDMODE"\]/);
});

test("a change step that sets a whole definition shows it, and points to the TOML tab", async () => {
  const user = await visit();
  const scenario = `format = 1
field = { ORDER = "CHAR(4)", QTY = "INT" }
[[step]]
change = "cube.FACTS"
to = { fields = ["ORDER", "QTY"] }
`;
  await user.choose(["mine.toml", scenario]);
  await eventually(() => user.page.locator(".timeline li").count(), 1);
  await user.click("Go to the end");
  await user.click("Edit this step");
  await user.sees('fields = ["ORDER", "QTY"]');
  await user.sees("Change that on the TOML tab.");
});
