import { test } from "node:test";
import { visit } from "./site.js";

const choice = (user, name) =>
  user.page.locator("dialog .choice", { hasText: name }).first().click();

test("a middle request is deleted, from the refusal to the repaired cube", async () => {
  const user = await visit("?scenario=/examples/rollback.toml&step=12");
  await user.total("CUBE", "1,000");
  await user.click("Request 6 in ORDERS: green, activated by 7");
  await user.click("Delete this request…");
  for (const blocker of [12, 8]) {
    await user.click(`Delete request ${blocker} from CUBE…`);
    await user.sees(`CUBE loses request ${blocker}.`);
    await user.click("Delete");
  }
  await user.sees("It takes along request 10, loaded after it.");
  await user.click("Delete");
  await user.closed();
  await user.has("ORDERS.active", ["1 50", "2 20"]);
  await user.page
    .getByRole("table", { name: "SALES.psa" })
    .locator("tr", { hasText: "900" })
    .getByRole("button")
    .click();
  await user.field("QTY").fill("90");
  await user.click("Save");
  for (const button of ["Run TO_ORDERS", "Activate ORDERS", "Run TO_CUBE"])
    await user.click(button);
  await user.total("CUBE", "190");
});

test("a key is deleted selectively and repaired by a filtered full load, then compressed", async () => {
  const user = await visit("?step=13");
  await user.click("Manage CUBE");
  await choice(user, "Delete selectively");
  await user.field("Value").fill("1001");
  await user.click("Delete");
  await user.total("CUBE", "40");
  await user.click("Manage TO_CUBE");
  await choice(user, "Repair");
  await user.field("Value").fill("1001");
  await user.click("Run");
  await user.total("CUBE", "110");
  await user.click("Manage CUBE");
  await choice(user, "Compress");
  await user.click("Compress");
  await user.has("CUBE.e", ["0 1001 70", "0 1002 25", "0 1003 15"]);
});

test("an ADSO is made from a DataSource, and joined in a CompositeProvider", async () => {
  const user = await visit("?step=13");
  await user.click("Manage SALES");
  await choice(user, "Create an ADSO");
  await user.field("Key").getByLabel("ORDER").check();
  await user.click("Create");
  for (const button of ["Run TO_SALES_ADSO", "Activate SALES_ADSO"]) await user.click(button);
  await user.has("SALES_ADSO.active", ["1001 70", "1002 25", "1003 15"]);
  await user.click("Model…");
  await choice(user, "CompositeProvider");
  await user.field("Name").fill("BOTH");
  await user.field("Stores in the union").getByLabel("SALES_ADSO").check();
  await user.click("Add a join");
  await user.field("Joined store").selectOption("PLAN");
  await user.field("Joined on").getByLabel("ORDER").check();
  await user.click("Add");
  await user.total("BOTH", "90");
  await user.sees("1 row has no partner in PLAN");
});

test("a query filters, and keeps currencies apart with their own decimals", async () => {
  const user = await visit("?scenario=/examples/plan-and-actual.toml&step=3");
  await user.click("Query UNION");
  await user.has("query", [
    "JAPAN JPY 98000 90000",
    "NORTH EUR 1510.50 1500.00",
    "SOUTH EUR 840.00 0.00",
  ]);
  await user.click("Add a condition");
  await user.field("Field").selectOption("REGION");
  await user.field("Comparison").selectOption("is not");
  await user.field("Value").fill("NORTH");
  await user.has("query", ["JAPAN JPY 98000 90000", "SOUTH EUR 840.00 0.00"]);
  await user.sees("ACTUAL in JPY");
});
