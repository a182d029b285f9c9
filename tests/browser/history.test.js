// A model that is built and changed by steps, as a mouse user's is.

import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, visit } from "./site.js";

const ORDERS = `
  { change = "dso.ORDERS", to = { key = ["ORDER"], data = ["ITEM", "QTY"] } },
  { change = "dtp.TO_ORDERS", to = { source = "SALES", target = "ORDERS" } },
  { run = "TO_ORDERS" },
  { activate = "ORDERS" },`;
const CUBE = `
  { change = "cube.CUBE", to = { fields = ["ORDER", "ITEM", "QTY"] } },
  { change = "dtp.TO_CUBE", to = { source = "SALES", target = "CUBE" } },`;

/** Opens a load of 3 and 4 pieces with these steps after it, at the end. */
async function built(steps) {
  const user = await visit();
  const text = `format = 1
title = "Built by steps"
field = { ORDER = "CHAR(4)", ITEM = "NUMC(2)", QTY = "INT" }
datasource.SALES.fields = ["ORDER", "ITEM", "QTY"]
step = [{ load = "SALES", rows = "ORDER | ITEM | QTY\\n1 | 1 | 3\\n1 | 2 | 4" }, ${steps}]`;
  await user.choose(["built.toml", text]);
  await user.sees("Built by steps");
  await user.click("Go to the end");
  return user;
}

async function openSettings(user, name) {
  await user.click(`Manage ${name}`);
  await user.click(/^Settings…/);
}

async function apply(user, button) {
  await user.click(button);
  await user.closed();
}

const tick = (user, group, name) =>
  user.page.getByRole("group", { name: group }).getByLabel(name, { exact: true });
const items = (user, name) =>
  user.page.getByRole("list", { name }).getByRole("listitem").allTextContents();
const swept = (user) =>
  user.page.locator(".chart", { hasText: "QTY in CUBE" }).locator("b").allTextContents();

test("advice, Compare and Sweep see a mode that was set from now on", async () => {
  const user = await built(CUBE);
  await openSettings(user, "TO_CUBE");
  await user.field("Mode").selectOption("full");
  await apply(user, "Apply from now on");
  for (const total of ["7", "14"]) {
    await user.click("Run TO_CUBE");
    await user.total("CUBE", total);
  }
  await user.click("What if");
  await user.click("Try the fix");
  await eventually(async () => (await user.rows("Figures"))[0], "QTY in CUBE 14 7");
  await user.field("Setting").selectOption("dtp.TO_CUBE.mode");
  await user.sees("is full. What if it were");
  await user.sees("Step 4 sets it.");
  await user.click("Sweep");
  await user.field("Setting").selectOption("dtp.TO_CUBE.mode");
  await eventually(() => swept(user), ["7", "14"]);
  await user.click("Compare");
  await user.click("Make it the scenario");
  await user.click("Flow");
  await user.total("CUBE", "7");
});

test("a sweep stops where the user stands", async () => {
  const user = await built(`${CUBE} { run = "TO_CUBE" }, { run = "TO_CUBE" }, { run = "TO_CUBE" }`);
  await user.sees("Step 6 of 6");
  await user.click("Back");
  await user.click("What if");
  await user.click("Sweep");
  await user.field("Setting").selectOption("dtp.TO_CUBE.mode");
  await user.sees("What if, after step 5");
  await eventually(() => swept(user), ["7", "14"]);
});

test("a third setting holds from the start after two from now on", async () => {
  const user = await built(`${CUBE} { run = "TO_CUBE" }, { run = "TO_CUBE" }`);
  await openSettings(user, "TO_CUBE");
  await user.field("Package size").fill("1");
  await user.field("Parallel processes").fill("2");
  await apply(user, "Apply from now on");
  await openSettings(user, "TO_CUBE");
  await user.field("Mode").selectOption("full");
  await apply(user, "Apply from the start");
  await user.total("CUBE", "14");
  await openSettings(user, "TO_CUBE");
  assert.equal(await user.field("Mode").inputValue(), "full");
  await user.field("Package size").fill("2");
  await user.sees("This replaces what step 6 sets.");
});

test("a key that stored rows keep from changing is changed from the start", async () => {
  const user = await built(ORDERS);
  await user.total("ORDERS", "4");
  await openSettings(user, "ORDERS");
  await tick(user, "Key fields", "ITEM").check();
  await user.click("Apply from now on");
  await user.sees("its key cannot change");
  await apply(user, "Apply from the start");
  await user.total("ORDERS", "7");
});

test("a field that a step adds can be used from the start", async () => {
  const user = await built(`${ORDERS} { change = "field.NOTE", to = "CHAR(9)" }`);
  await openSettings(user, "ORDERS");
  await tick(user, "Data fields", "NOTE").check();
  await user.sees("NOTE, which step 6 adds, is needed");
  await apply(user, "Apply from the start");
  await user.click("Back");
  await user.sees("Step 5 of 6");
  await user.page.getByRole("table", { name: "ORDERS.active" }).getByText("NOTE").waitFor();
});

test("the tick for unique records follows the type, as the engine's default does", async () => {
  const user = await built(ORDERS);
  await openSettings(user, "ORDERS");
  assert.equal(await user.field("Unique records").isChecked(), false);
  await user.field("Type").selectOption("write-optimized");
  await eventually(() => user.field("Unique records").isChecked(), true);
});

test("a removal lists what steps have added, and takes just that", async () => {
  const user = await built(`${CUBE} ${ORDERS}
    { change = "composite.ALL", to = { parts = ["ORDERS"] } },
    { change = "chain.NIGHT", to = { steps = [{ run = "TO_ORDERS" }] } },
    { change = "chain.DAY", to = { steps = [{ run = "TO_ORDERS" }, { run = "TO_CUBE" }] } }`);
  await user.click("Manage ORDERS");
  await user.click("Remove from the model…");
  await eventually(
    () => items(user, "Goes with it"),
    ["DTP TO_ORDERS", "CompositeProvider ALL", "Process chain NIGHT"],
  );
  assert.deepEqual(await items(user, "Changes to what stays"), [
    "DAY loses the process run TO_ORDERS.",
  ]);
  assert.equal((await items(user, "The scenario loses 6 steps")).length, 6);
  await apply(user, "Remove");
  await user.sees("Step 4 of 4");
  assert.doesNotMatch(await user.text(), /ORDERS|ALL|NIGHT/);
});

test("removing a key field warns of it", async () => {
  const user = await built(
    ORDERS.replace('["ORDER"], data = ["ITEM",', '["ORDER", "ITEM"], data = ['),
  );
  await user.total("ORDERS", "7");
  await user.click("Manage ORDERS");
  await user.click(/^ITEM/);
  await user.page.getByRole("dialog", { name: "Settings of ITEM" }).waitFor();
  await user.click("Remove from the model…");
  await user.sees("ITEM is a key field of ORDERS.");
  await apply(user, "Remove");
  await user.total("ORDERS", "4");
});

test("a transformation is removed from its dialog, with a warning for its DTP", async () => {
  const user = await built(`${CUBE}
    { change = "transformation.DOUBLE", to = { source = "SALES", target = "CUBE", rules.QTY.formula = "QTY * 2" } },
    { run = "TO_CUBE" }`);
  await user.total("CUBE", "14");
  await user.click("Manage TO_CUBE");
  await user.click(/^Transformation…/);
  await user.sees("Add a rule group");
  await user.click("Remove from the model…");
  await user.sees("TO_CUBE loses the rules and routines of DOUBLE");
  await apply(user, "Remove");
  await user.total("CUBE", "7");
});

test("a connection in the past does not take the name of a later one", async () => {
  const user = await built(`${CUBE} ${ORDERS}`);
  await user.click(/^4\. Change ORDERS/);
  await user.sees("Step 4 of 7");
  await user.click("Connect CUBE");
  await user.click("Connect CUBE to ORDERS");
  await user.sees("The name TO_ORDERS is taken by what step 5 adds.");
  await apply(user, "Name it TO_ORDERS_2");
  await user.page.getByRole("button", { name: "Run TO_ORDERS_2", exact: true }).waitFor();
});

test("the sweep agrees with the advice on the package size", async () => {
  const user = await visit("?scenario=/examples/rebate.toml&step=2");
  await user.click("What if");
  await user.sees("The result changes with the package size");
  await user.click("Sweep");
  await user.sees("What if, after step 2");
  await user.page.locator(".chart", { hasText: "REBATE in" }).first().waitFor();
});
