// A link, a download and a save show what was on screen, and hold nothing that was not meant to go.

import assert from "node:assert/strict";
import { test } from "node:test";
import { inflateSync } from "node:zlib";
import { OWN, linkOf, saved, withOwnFile } from "./experiments.js";
import { eventually, visit } from "./site.js";

/** The pages that come of a link, a download and a reload. */
async function reopened(user) {
  const linked = await visit(await linkOf(user));
  await user.click("Share");
  const downloaded = await visit();
  await downloaded.choose(["mine.stagelab", await user.download(/^The experiment/)]);
  await user.page.reload();
  return [linked, downloaded, user];
}

/** An experiment at its end, whose cube has 300 orders: the odd ones in the north and the even ones in the south. */
async function withLongCube() {
  const rows = Array.from(
    { length: 300 },
    (_, at) => `${1000 + at} | ${at % 2 ? "North" : "South"} | ${at}`,
  );
  const user = await visit();
  await user.choose([
    "long.toml",
    `format = 1
title = "Long"
field = { ORDER = "CHAR(4)", REGION = { type = "CHAR(5)", lowercase = true }, QTY = "INT" }
datasource.SALES.fields = ["ORDER", "REGION", "QTY"]
cube.CUBE = { fields = ["ORDER", "REGION", "QTY"] }
dtp.TO_CUBE = { source = "SALES", target = "CUBE" }
step = [{ load = "SALES", rows = """\nORDER | REGION | QTY\n${rows.join("\n")}\n""" }, { run = "TO_CUBE" }]
`,
  ]);
  await user.sees("Long");
  await user.click("Go to the end");
  await user.total("CUBE", "44,850");
  return user;
}

const queryTotal = (user, text) =>
  eventually(() => user.page.locator(".query .totals dd").textContent(), text);
const scroll = (grid, share) =>
  grid.evaluate((grid, share) => (grid.scrollTop = share * grid.scrollHeight), share);

async function filter(user, region) {
  await user.click("Query");
  await user.click("Add a condition");
  await user.field("Field").selectOption("REGION");
  await user.field("Value").fill(region);
}

test("an example that is left within a step reopens on that beat", async () => {
  const user = await visit();
  await user.page.locator(".timeline li:nth-child(2) button").click();
  await user.page.locator(".timeline li:nth-child(3):not(.done)").waitFor();
  await user.page.locator(".beats .phase").first().click();
  await eventually(() => user.page.locator(".beats li").count(), 1);
  const sentence = await user.page.locator(".sentence").textContent();
  for (const reader of await reopened(user))
    await eventually(() => reader.page.locator(".sentence").textContent(), sentence);
});

test("a query keeps its characteristics and filter on leaving the tab, and in a link, a download and a save", async () => {
  const user = await withLongCube();
  await filter(user, "North");
  await user.page.getByRole("group", { name: "Characteristics" }).getByLabel("REGION").check();
  await user.page.getByRole("group", { name: "Characteristics" }).getByLabel("ORDER").uncheck();
  await queryTotal(user, "22,500");
  await user.click("Flow");
  await user.click("Query CUBE");
  await queryTotal(user, "22,500");
  await saved(user);
  for (const reader of await reopened(user)) {
    await reader.has("query", ["North 22500"]);
    assert.equal(await reader.field("Value").inputValue(), "North");
  }
});

test("a query follows its provider through a renaming and its undoing", async () => {
  const user = await withLongCube();
  await filter(user, "North");
  await user.click("Flow");
  await user.click("Manage CUBE");
  await user.click("Rename…");
  await user.field("New name").fill("FACTS");
  await user.click("Rename");
  await user.click("Query FACTS");
  await queryTotal(user, "22,500");
  await user.click("Undo");
  await eventually(() => user.field("Provider").inputValue(), "CUBE");
  await queryTotal(user, "22,500");
});

test("a query's filter follows its field when a renaming is undone", async () => {
  const user = await withLongCube();
  await filter(user, "North");
  await user.click("Flow");
  await user.click("Model…");
  await user.page
    .getByRole("dialog")
    .getByRole("button", { name: /^REGION / })
    .click();
  await user.click("Rename…");
  await user.field("New name").fill("AREA");
  await user.click("Rename");
  await eventually(() => user.field("New name").count(), 0);
  await user.page.keyboard.press("Escape");
  await user.closed();
  await user.click("Query");
  await eventually(() => user.field("Field").inputValue(), "AREA");
  await user.click("Undo");
  await eventually(() => user.field("Field").inputValue(), "REGION");
  await user.field("Value").fill("South");
  await queryTotal(user, "22,350");
});

test("a comparison and the story of a total reopen", async () => {
  const user = await visit();
  await user.click(/^Why is QTY/);
  const story = await user.page.locator(".inspector h2").textContent();
  await user.click("What if");
  await user.click("Compare");
  await user.field("Setting").selectOption("dtp.TO_CUBE.mode");
  await user.click("full");
  for (const reader of await reopened(user)) {
    await eventually(() => reader.page.locator(".inspector h2").textContent(), story);
    await reader.page
      .locator("main")
      .getByRole("heading", { name: /TO_CUBE.*full/ })
      .waitFor();
  }
});

test("a scrolled query shows the rows of its present filter", async () => {
  const user = await withLongCube();
  await filter(user, "North");
  await queryTotal(user, "22,500");
  const lastRow = async () => {
    await scroll(user.page.locator(".query .grid"), 1);
    return (await user.rows("query")).at(-1);
  };
  await eventually(lastRow, "1299 299");
  await user.field("Value").fill("South");
  await eventually(lastRow, "1298 298");
});

test("the diagram as SVG holds only the rows that it shows", async () => {
  const user = await visit();
  const rows = Array.from({ length: 20 }, (_, at) => `K${at + 10};1\n`);
  await user.choose(["own.toml", OWN], ["a.csv", `ORDER;QTY\n${rows.join("")}`]);
  await user.sees("Mine");
  await user.click("Step");
  await eventually(async () => (await user.rows("SALES.psa")).length, 20);
  await scroll(user.page.locator(".card .grid"), 1);
  await user.click("Share");
  const keys = String(await user.download(/^The diagram as SVG/)).match(/(?<=>)K\d\d(?=<)/g);
  assert.equal(keys.at(-1), "K29");
  assert.ok(keys.length < 10, String(keys));
});

test("a link holds the scenario, a small file, the step and the view", async () => {
  const user = await withOwnFile();
  await user.click("Monitor");
  const reader = await visit(await linkOf(user));
  await reader.page.getByRole("table", { name: "Requests" }).waitFor();
  await reader.click("Flow");
  await reader.has("SALES.psa", ["1 A 1"]);
});

test("a link holds only the cells that its steps read, and Share says which", async () => {
  const user = await visit();
  await user.choose(
    ["own.toml", `${OWN}[[step]]\nload = "SALES"\nfile = "b.csv"\n`],
    ["a.csv", "ORDER;SALARY;QTY\nA;98765;1\n"],
    ["b.csv", "ORDER;QTY\nGONE;2\n"],
  );
  await user.sees("Mine");
  await user.click("Go to the end");
  await user.has("SALES.psa", ["1 A 1", "2 GONE 2"]);
  await user.click("Take it out");
  await user.has("SALES.psa", ["1 A 1"]);
  await user.click("Share");
  const listed = user.page.getByRole("group", { name: "Data in the link" }).getByRole("listitem");
  await eventually(() => listed.allTextContents(), ["a.csv1 row of ORDER and QTY"]);
  await user.click("Close");

  const link = await linkOf(user);
  assert.doesNotMatch(
    String(inflateSync(Buffer.from(link.slice("#s1.".length), "base64url"))),
    /SALARY|98765|GONE|b\.csv/,
  );
  const reader = await visit(link);
  await reader.has("SALES.psa", ["1 A 1"]);
  await (await visit(await linkOf(reader))).has("SALES.psa", ["1 A 1"]);
});

test("a link's reader is asked for a big file, is stopped from using another, and keeps the right one", async () => {
  const file = "ORDER;QTY\n" + "A;1\n".repeat(3e5);
  const user = await visit();
  await user.choose(["own.toml", OWN], ["a.csv", file]);
  await user.sees("Mine");
  await user.click("Share");
  await user.sees("too big for a link");
  await user.click("Close");

  const reader = await visit(await linkOf(user));
  await reader.sees("Choose a.csv");
  await reader.choose(["a.csv", file.replace("A;1", "A;2")]);
  await reader.sees("Yours has the same size, but other contents");
  await reader.click("Do not use it");
  await reader.choose(["a.csv", file]);
  await saved(reader);
  await reader.page.reload();
  await reader.sees("Mine");
  await reader.click("Go to the end");
  await reader.sees("300,000 rows");
});

test("a supplied file that cannot be read can be replaced", async () => {
  const user = await visit();
  await user.choose(["own.toml", OWN]);
  await user.sees("Choose a.csv");
  await user.choose(["a.csv", "NAME;CITY;STREET\nx;y;z\n"]);
  await user.click("Step");
  await user.sees("Choose another a.csv");
  const buffer = Buffer.from("ORDER;QTY\nA;1\n");
  await user.page
    .locator("aside input[type=file]")
    .setInputFiles({ name: "b.csv", mimeType: "text/csv", buffer });
  await user.has("SALES.psa", ["1 A 1"]);
});
