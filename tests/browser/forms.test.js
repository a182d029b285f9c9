import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, visit } from "./site.js";

const QUERIES = "?scenario=/tests/scenarios/query-filters-as-it-shows.toml&step=2";

const top = (user) => user.page.locator("dialog").last();
const dialogs = (user) => user.page.locator("dialog[open]").count();
const choice = (user, name) => top(user).locator(".choice", { hasText: name }).first().click();
const shown = (select) => select.evaluate((element) => element.selectedOptions[0].textContent);
const tick = (user, group, name) =>
  user.page.getByRole("group", { name: group }).getByLabel(name, { exact: true });
const ticked = (user, group) =>
  top(user).getByRole("group", { name: group }).locator("label:has(:checked)").allTextContents();

async function openRule(user, dtp, field) {
  await user.click(`Manage ${dtp}`);
  await choice(user, "Transformation");
  await top(user)
    .getByRole("button", { name: `Rule for ${field}` })
    .click();
}

async function create(user, kind) {
  await user.click("Model…");
  await top(user)
    .locator(".choice", { has: user.page.getByText(kind, { exact: true }) })
    .click();
}

test("a drop-down shows what the engine uses, whether the scenario spells it out or not", async () => {
  const learner = await visit("?lesson=overwrite-or-sum");
  await openRule(learner, "FROM_SHOP", "QTY");
  await eventually(() => shown(learner.field("Aggregation")), "Overwrite");

  const user = await visit("?scenario=/examples/sales-orders.toml");
  await user.click("Manage 2LIS_11_VAITM");
  await choice(user, "Settings");
  await eventually(() => shown(user.field("Delta process")), "ABR: before and after images");
  assert.equal(await shown(user.field("Context")), "ODP-SAPI extractor");
});

test("the semantic group shows BW's proposal, and stays empty once it is unticked", async () => {
  const user = await visit("?scenario=/examples/change-log.toml");
  const openSettings = async () => {
    await user.click("Manage TO_ORDERS");
    await choice(user, "Settings");
  };
  await openSettings();
  await user.field("Error handling").selectOption("request-green");
  await eventually(() => ticked(user, "Semantic group"), ["ORDER"]);
  await tick(user, "Semantic group", "ORDER").uncheck();
  await user.click("Apply from the start");
  await user.closed();
  await openSettings();
  await eventually(() => shown(user.field("Error handling")), "Error stack, request green");
  assert.deepEqual(await ticked(user, "Semantic group"), []);
});

test("every way out of an edited dialog asks first, and Enter in the trial box applies nothing", async () => {
  const user = await visit("?step=13");
  await openRule(user, "TO_CUBE", "QTY");
  await user.field("Value of QTY to try").fill("8");
  await user.page.keyboard.press("Enter");
  await eventually(() => top(user).locator("output").nth(1).textContent(), "8");
  assert.equal(await dialogs(user), 2);
  // A value to try is no edit.
  await user.click("Close");
  await eventually(() => dialogs(user), 1);

  await choice(user, "Transformation");
  await user.click("Add a rule group");
  const ways = [
    () => user.click("Close"),
    () => user.page.keyboard.press("Escape"),
    () => user.page.mouse.click(3, 3),
  ];
  for (const leave of ways) {
    await leave();
    await user.sees("Discard your changes?");
    await user.click("Keep editing");
  }
  for (let press = 0; press < 5; press++) await user.page.keyboard.press("Escape");
  await user.sees("Group 2");
  await eventually(() => dialogs(user), 2);
  await user.click("Close");
  await user.click("Discard");
  await eventually(() => dialogs(user), 1);
  await choice(user, "Transformation");
  await user.sees("Add a rule group");
  assert.equal(await top(user).getByText("Group 2").count(), 0);
});

test("the preview shows a rule group's own row, and what the groups come to together", async () => {
  const user = await visit("?step=13");
  await openRule(user, "TO_CUBE", "QTY");
  await user.click("Add a rule group");
  await user.field("Rule type").selectOption("formula");
  await user.field("Formula").fill("5");
  const preview = () => top(user).locator("output").allTextContents();
  await eventually(preview, ["1001", "5"]);
  await user.has("written", ["1001 75"]);
  await user.field("Formula").fill("SKIP_RECORD()");
  await user.sees("The record is skipped.");
  assert.deepEqual(await preview(), ["–", "–"]);
});

test("a file's preview lets a second header line be data, and asks before it drops that choice", async () => {
  const user = await visit();
  await user.choose([
    "orders.csv",
    "ORDER;MATERIAL;QTY\nOrder;Material;Quantity\n1;BIKE;5\n2;BELL;6\n3;LAMP;7\n",
  ]);
  await user.field("Header lines").selectOption("1");
  await top(user).getByRole("cell", { name: "Quantity" }).waitFor();
  await user.page.mouse.click(3, 3);
  await user.click("Discard");
  await user.closed();
});

test("a new store has each field once, and is unique only if its form says so", async () => {
  const user = await visit("?step=13");
  await create(user, "DSO");
  await tick(user, "Key fields", "TYPED").check();
  await eventually(() => ticked(user, "Data fields"), ["QTY"]);
  await tick(user, "Data fields", "TYPED").check();
  await eventually(() => ticked(user, "Key fields"), ["ORDER"]);
  await user.field("Type").selectOption("write-optimized");
  assert.equal(await user.field("Unique records").isChecked(), false);
  await user.click("Add");
  await user.closed();
  await user.click("Connect SALES");
  await user.click("Connect SALES to DSO");
  await user.click("Run TO_DSO");
  await eventually(async () => (await user.rows("DSO.active")).length, 5);
});

test("a new extractor delivers RECORDMODE", async () => {
  const user = await visit("?scenario=/examples/sales-orders.toml");
  await create(user, "DataSource");
  await user.field("Source table").selectOption("VBAP");
  await eventually(async () => (await ticked(user, "Fields")).includes("RECORDMODE"), true);
  await user.click("Add");
  await user.closed();
});

test("an order is deleted in the DSO template", async () => {
  const user = await visit();
  await user.click("Open");
  await choice(user, "File to DSO to cube");
  await user.click("Go to the end");
  const passOn = async () => {
    for (const button of ["Run TO_ORDERS", "Activate ORDERS", "Run TO_TOTALS"])
      await user.click(button);
  };
  await passOn();
  await user.total("TOTALS", "7");
  await user.click("Load SALES");
  await user.field("Rows").pressSequentially("1002 | | | D\n1003 | BELL | 1");
  await user.click("Load");
  await user.closed();
  await passOn();
  await user.total("TOTALS", "3");
});

test("a message names the form's control, and its button makes the fix", async () => {
  const user = await visit("?step=13");
  await create(user, "DTP");
  await user.click("Add");
  await user.sees("Source: this cannot be left empty.");
  await user.field("Source").selectOption("ORDERS");
  await user.field("Target").selectOption("CUBE");
  await user.click("Add");
  await user.click("Make DTP a full DTP");
  await user.closed();

  await user.click("Manage DTP");
  await choice(user, "Settings");
  await user.field("Mode").selectOption("delta");
  await user.click("Make DTP a full DTP");
  await eventually(() => shown(user.field("Mode")), "Full");
  await user.field("Parallel processes").fill("100");
  await user.click("Apply from now on");
  await user.sees("Parallel processes: this must be a whole number from 1 to 64.");
});

test("a way out that takes the request along ends the deletion", async () => {
  const user = await visit("?scenario=/examples/compression.toml&step=5");
  await user.click(/^Request 2 in STOCK/);
  await user.click("Delete this request…");
  await user.click("Empty STOCK…");
  await user.sees("All data of STOCK is deleted.");
  await user.click("Delete");
  await user.closed();
  await user.total("STOCK", "0");
});

test("all totals can be reached, and a query takes its own values as a filter", async () => {
  const user = await visit(QUERIES);
  const totals = user.page
    .getByRole("article", { name: "CUBE", exact: true })
    .locator(".totals dd");
  await user.click("Show 2 more totals");
  await eventually(() => totals.last().textContent(), "90,330");

  await user.click("Query CUBE");
  await tick(user, "Characteristics", "0CALMONTH").check();
  await tick(user, "Key figures", "AMOUNT").uncheck();
  await user.page.getByRole("row", { name: "815 12.2025 200", exact: true }).click();
  await user.page.getByRole("region", { name: "Why" }).getByText(/200/).first().waitFor();
  await user.click("Add a condition");
  await user.field("Value").fill("#");
  await user.has("query", ["# 01.2026 7"]);
  await user.field("Field").selectOption("0CALMONTH");
  await user.field("Value").fill("02.2026");
  await user.has("query", ["4711 02.2026 60"]);
  await user.field("Field").selectOption("QTY");
  await user.field("Value").fill("200");
  await user.sees("The filter on QTY tests each stored row");
});

/** The figures that are cut off by what lies around them, and are readable all the same. */
const misleading = (page) =>
  page.locator(".figure").evaluateAll((figures) => {
    const isCut = (figure) => {
      const box = figure.getBoundingClientRect();
      const [first, last] = [box.left + 2, box.right - 2].map((x) =>
        document.elementFromPoint(x, box.top + box.height / 2),
      );
      return (
        (first === figure) !== (last === figure) &&
        ![first, last].some((other) => other?.closest(".tools"))
      );
    };
    return figures
      .filter((figure) => isCut(figure) && !figure.dataset.cut)
      .map((figure) => figure.textContent);
  });

test("on a laptop, the opening example's cube is on screen with every figure whole", async () => {
  for (const height of [800, 720]) {
    const user = await visit("", { viewport: { width: 1280, height } });
    const total = user.page
      .getByRole("article", { name: "CUBE", exact: true })
      .locator(".totals dd");
    const isInSight = () =>
      total.evaluate((element) => {
        const box = element.getBoundingClientRect();
        const canvas = element.closest(".canvas").getBoundingClientRect();
        return box.right <= canvas.right && box.top >= canvas.top && box.bottom <= canvas.bottom;
      });
    await eventually(isInSight, true);
    await user.click("Go to the end");
    await user.click("Load SALES");
    await user.field("Rows").pressSequentially("1004 | 90000");
    await user.click("Load");
    await user.closed();
    for (const button of ["Run TO_INBOUND", "Run TO_ORDERS", "Activate ORDERS", "Run TO_CUBE"])
      await user.click(button);
    await user.total("CUBE", "90,110");
    await eventually(isInSight, true);
    const grids = user.page.locator(".card .grid");
    assert.ok(
      await grids.evaluateAll((all) =>
        all.every((grid) => grid.scrollWidth <= grid.clientWidth + 1),
      ),
    );
    assert.equal(await user.page.locator("[data-cut]").count(), 0);
  }
});

test("a figure at the edge of a table that scrolls shows whole or not at all", async () => {
  const user = await visit(QUERIES, { viewport: { width: 360, height: 740 } });
  const figure = user.page.getByRole("table", { name: "CUBE.f" }).getByText("90000");
  await figure.scrollIntoViewIfNeeded();
  const hide = (pixels) =>
    figure.evaluate((element, pixels) => {
      const grid = element.closest(".grid");
      grid.scrollLeft +=
        element.getBoundingClientRect().right - grid.getBoundingClientRect().right - pixels;
    }, pixels);
  await hide(7);
  await eventually(() => figure.getAttribute("data-cut"), "right");
  await eventually(() => misleading(user.page), []);
  await hide(-10);
  await eventually(() => figure.getAttribute("data-cut"), null);
});
