import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, visit } from "./site.js";

const DOUBLED = `format = 1
title = "Doubled"
field = { ORDER = "CHAR(4)", QTY = "INT" }
datasource.SALES.fields = ["ORDER", "QTY"]
cube.CUBE.fields = ["ORDER", "QTY"]
# Fetches everything each time.
dtp.TO_CUBE = { source = "SALES", target = "CUBE", mode = "full" }
[[step]]
load = "SALES"
rows = "ORDER | QTY\\nA | 50"
[[step]]
run = "TO_CUBE"
[[step]]
load = "SALES"
rows = "ORDER | QTY\\nB | 20"
[[step]]
run = "TO_CUBE"
`;

async function doubled() {
  const user = await visit();
  await user.choose(["doubled.toml", DOUBLED]);
  await user.sees("Doubled");
  await user.click("Go to the end");
  await user.total("CUBE", "120");
  return user;
}

/** Builds and runs a flow from nothing. `use` works a button or tick, and `second` picks a list's second entry. */
async function build(user, use, second) {
  const top = user.page.locator("dialog:last-of-type, .app:not(:has(dialog))");
  const press = (name) => use(top.getByRole("button", { name, exact: true }).first());
  await press("Open");
  await press(/^Empty canvas/);
  await user.sees("Nothing is here yet");
  await press("Model…");
  for (const field of ["ORDER", "QTY"]) {
    await press(`Add the field ${field}`);
    await top
      .getByRole("button", { name: `Add the field ${field}` })
      .waitFor({ state: "detached" });
  }
  await press("Close");
  for (const [kind, name] of [
    [/^DataSource/, "SOURCE"],
    [/^DSO/, "DSO"],
    [/^DSO/, "DSO_2"],
    [/^InfoCube/, "CUBE"],
  ]) {
    await user.closed();
    await press("Model…");
    await press(kind);
    if (name === "DSO") await second(user.field("Type"));
    await press("Add");
  }
  await user.closed();
  for (const [source, target] of [
    ["SOURCE", "DSO"],
    ["DSO", "DSO_2"],
    ["DSO_2", "CUBE"],
  ]) {
    await press(`Connect ${source}`);
    await press(`Connect ${source} to ${target}`);
    await user.page.getByRole("button", { name: `Run TO_${target}`, exact: true }).waitFor();
  }
  await press("Manage SOURCE");
  await press(/^Generate…/);
  await press("Generate");
  await user.closed();
  for (const name of ["Run TO_DSO", "Run TO_DSO_2", "Activate DSO_2", "Run TO_CUBE"]) {
    await press(name);
    await user.page.getByRole("button", { name: `${name}: green` }).waitFor();
  }
  const total = (await user.rows("DSO_2.active")).reduce(
    (sum, row) => sum + Number(row.split(" ").at(-1)),
    0,
  );
  assert(total > 0);
  await user.total("CUBE", total.toLocaleString("en"));
  await user.page
    .getByRole("article", { name: "DSO", exact: true })
    .getByText("Write-optimized DSO")
    .waitFor();
}

test("a flow is built from an empty canvas with the mouse alone", async () => {
  await build(
    await visit(),
    (target) => target.click(),
    (list) => list.selectOption({ index: 1 }),
  );
});

test("a flow is built from an empty canvas with the keyboard alone", async () => {
  const user = await visit();
  const key = async (target, key) => {
    for (let tabs = 0; !(await target.evaluate((own) => own === document.activeElement)); tabs++) {
      assert(tabs < 200, `Tab does not reach ${target}`);
      await user.page.keyboard.press("Tab");
    }
    await user.page.keyboard.press(key);
  };
  await build(
    user,
    (target) => key(target, "Enter"),
    (list) => key(list, "w"),
  );
});

test("a doubled cube is taken from its total to its cause, and the fix is compared and adopted", async () => {
  const user = await doubled();
  await user.click("Why is QTY 120 in CUBE?");
  await user.sees("120 = 50 from request 2 + 70 from request 4");
  await eventually(
    () => user.page.getByRole("table", { name: "SALES.psa" }).locator(".traced").count(),
    2,
  );
  await user.click("What if");
  await user.click("Reconcile");
  await user.sees("they have parted");
  await user.click("Advice");
  await user.click("Try the fix");
  await eventually(async () => (await user.rows("Figures"))[0], "QTY in CUBE 120 70");
  await user.click("Make it the scenario");
  await user.click("Flow");
  await user.total("CUBE", "70");
  assert.match(await user.text(), /# Fetches everything each time.\ndtp.TO_CUBE = .*"delta"/);
  await user.click("Flow");
  await user.click("Undo");
  await user.total("CUBE", "120");
});

test("a held row tells why, and its key is followed", async () => {
  const user = await visit();
  await user.page.getByRole("table", { name: "TO_ORDERS.errors" }).getByText("25").click();
  await user.page
    .getByRole("region", { name: "Why" })
    .getByText(/Held behind record 2/)
    .first()
    .waitFor();
  await user.click("Follow ORDER 1002");
  await user.page.locator(".inspector .badge", { hasText: "held" }).first().waitFor();
});

test("a sweep charts the total under each value", async () => {
  const user = await doubled();
  await user.click("What if");
  await user.click("Sweep");
  await user.field("Setting").selectOption("dtp.TO_CUBE.mode");
  await user.field("Values").fill("full; delta; half");
  await user.sees(/^half: /);
  assert.deepEqual(
    await user.page.locator(".chart", { hasText: "QTY in CUBE" }).locator("b").allTextContents(),
    ["120", "70"],
  );
});

test("steps are edited and moved, and acting in the past keeps the old future", async () => {
  const user = await doubled();
  await user.click("Move earlier");
  await user.total("CUBE", "100");
  await user.click("Undo");
  await user.click("1. Load SALES: green");
  await user.click("Edit this step");
  await user.click("TOML");
  await user.field("Step").fill('load = "SALES"\nrows = "ORDER | QTY\\nA | 4"');
  await user.click("Apply");
  await user.has("SALES.psa", ["1 A 4"]);
  await user.click("Edit this step");
  await user.field("Rows").fill("ORDER | QTY\nA | 5");
  await user.field("Say").fill("Five, not four.");
  await user.click("Apply");
  await user.has("SALES.psa", ["1 A 5"]);
  await user.sees("Five, not four.");
  await user.click("Load SALES");
  await user.field("Rows").fill("ORDER | QTY\nC | 1");
  await user.click("Load");
  await user.click("Go to the end");
  await user.total("CUBE", "32");
  await user.click("What if");
  await user.click("Compare");
  await user.click("Compare with: Before you acted at step 2");
  await eventually(async () => (await user.rows("Figures"))[0], "QTY in CUBE 32 30");
});

test("an object is renamed and removed with what depends on it", async () => {
  const user = await doubled();
  await user.click("Manage CUBE");
  await user.click("Rename…");
  await user.field("New name").fill("FACTS");
  await user.click("Rename");
  await user.total("FACTS", "120");
  await user.click("Manage FACTS");
  await user.click("Remove from the model…");
  await user.sees("TO_CUBE");
  await user.click("Remove");
  await user.closed();
  await user.sees("Step 2 of 2");
});

test("the timeline is scrubbed beat by beat, by keys and by dragging", async () => {
  const user = await visit("?step=2");
  const beats = () => user.page.locator(".beats li").count();
  await user.sees("Step 2 of");
  const all = await beats();
  const bar = user.page.locator(".timeline .current button");
  await bar.press("ArrowLeft");
  await eventually(beats, all - 1);
  await bar.press("ArrowRight");
  await eventually(beats, all);
  const { x, y, width } = await bar.boundingBox();
  await user.page.mouse.move(x + width - 2, y + 5);
  await user.page.mouse.down();
  await user.page.mouse.move(x + 3, y + 5, { steps: 5 });
  await user.page.mouse.up();
  await eventually(beats, 1);
});
