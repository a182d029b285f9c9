import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, visit } from "./site.js";

const MODEL = `format = 1
title = "Own file"
field = { ORDER = "CHAR(40)", QTY = "INT" }
datasource.SALES.fields = ["ORDER", "QTY"]
`;

test("the opening example is repaired by hand, and the cube reports 110", async () => {
  const user = await visit();
  await user.has("TO_ORDERS.errors", ["1002 2O error", "1002 25 held"]);
  await user.total("CUBE", "50");
  await user.click("Correct…");
  await user.field("TYPED").fill("20");
  await user.click("Correct");
  await user.has("TO_ORDERS.errors", ["1002 20 corrected", "1002 25 held"]);
  for (const button of ["Run error DTP", "Activate ORDERS", "Run TO_CUBE"])
    await user.click(button);
  await user.total("CUBE", "110");
  await user.has("ORDERS.changelog", [
    "4 N 1001 50",
    "10 X 1001 -50",
    "10 1001 70",
    "10 N 1002 25",
    "10 N 1003 15",
  ]);
  await user.sees("Step 13 of 13");
});

test("Reset, Step, Back and Play move through the opening example", async () => {
  const user = await visit("", { paced: true });
  await user.click("Reset");
  await user.has("SALES.psa", []);
  for (let step = 0; step < 5; step++) await user.click("Step");
  await user.has("ORDERS.active", ["1001 50"]);
  await user.click("Back");
  await user.has("ORDERS.queue", ["3·1·1 1001 50"]);
  await user.field("Speed").selectOption("Max");
  await user.click("Play");
  await user.total("CUBE", "110");
});

test("without its semantic group, the old value wins", async () => {
  const user = await visit();
  await user.click("Settings of TO_ORDERS");
  await user.field("Semantic group").getByLabel("ORDER").uncheck();
  await user.click("Apply from the start");
  await user.has("TO_ORDERS.errors", ["1002 2O error"]);
  await user.click("Go to the end");
  await user.total("CUBE", "105");
});

test("typed rows and API calls join the scenario, and a refused call keeps its form", async () => {
  const user = await visit("?step=1");
  await user.click("Load SALES");
  await user.field("Rows").pressSequentially("7 | 8");
  await user.click("Load");
  await user.has("SALES.psa", ["1 7 8"]);
  await user.click("Call API PLAN");
  await user.click("Insert");
  await user.field("Rows").fill("ORDER\tQTY\n1001\t5");
  await user.click("Send the call");
  await user.sees("PLAN has ORDER 1001 already");
  await user.click("Update");
  await user.click("Send the call");
  await user.has("PLAN.active", ["1001 5", "1002 30"]);
  const text = await user.text();
  assert.match(
    text,
    /load = "SALES"\nrows = """\nORDER \| TYPED\n7 \| 8\n"""\n\n\[\[step]]\nupdate = "PLAN"/,
  );
  assert.doesNotMatch(text, /insert =/);
});

test("the editor lists problems by line, and applies a sound text", async () => {
  const user = await visit();
  const text = await user.text();
  await user.field("Scenario text").fill(text.replace("package_size", "packagesize"));
  await user.sees(/Line \d+: dtp.TO_ORDERS has an unknown key/);
  await user.field("Scenario text").fill(text.replace("2O\n", "21\n"));
  await user.click("Apply");
  await user.click("Flow");
  await user.has("TO_ORDERS.errors", []);
  await user.click("Open");
  await user.page.getByRole("button", { name: /record modes/ }).click();
  await user.has("ORDERS.active", ["1 10", "2 20", "3 30", "4 40"]);
});

test("the monitor shows counts, messages and temporary storage", async () => {
  const user = await visit();
  await user.click("Monitor");
  await eventually(async () => (await user.rows("Requests"))[0], "8 green ORDERS Delta 4 2 2");
  await user.sees("“2O” is not a number");
  await user.has("Data mart status of ORDERS", [
    "8 waits for activation not fetched",
    "3 activated by 4 fetched as 5",
  ]);
  await user.click("After the merge");
  await user.has("TO_ORDERS.merged#8.1", ["8 1 1 1001 70"]);
});

test("a scenario asks for its file, and a million rows scroll to their end", async () => {
  const user = await visit();
  await user.choose(["own.toml", `${MODEL}[[step]]\nload = "SALES"\nfile = "../data/big.csv"`]);
  await user.sees("Choose big.csv");
  await user.choose([
    "big.csv",
    "ORDER,QTY\n" + Array.from({ length: 1e6 }, (_, row) => `K${row},${row}\n`).join(""),
  ]);
  await user.click("Step");
  await user.sees("1,000,000 rows as request 1");
  await user.page.locator(".grid.long").evaluate((grid) => (grid.scrollTop = grid.scrollHeight));
  await eventually(async () => (await user.rows("SALES.psa")).slice(7), ["1 K999999 999999"]);
});

test("long work shows progress, and cancelling leaves nothing behind", async () => {
  const user = await visit();
  await user.choose(
    ["own.toml", MODEL + '[[step]]\nload = "SALES"\nfile = "big.csv"\n'.repeat(60)],
    ["big.csv", "ORDER,QTY\n" + "K,1\n".repeat(2e6)],
  );
  await user.sees("Own file");
  await user.click("Go to the end");
  await user.page.getByRole("progressbar").waitFor();
  await user.click("Cancel");
  await user.page.getByRole("progressbar").waitFor({ state: "detached" });
  const done = await user.page.locator(".timeline .done").count();
  assert(done < 60);
  assert.equal(
    await user.page.getByRole("table", { name: "SALES.psa" }).getAttribute("aria-rowcount"),
    String(done * 2e6 + 1),
  );
});

test("users' text stays text", async () => {
  const [user, attack] = [await visit(), "<img src=//example.invalid>"];
  await user.choose([
    "own.toml",
    `about = "${attack} ![a](https://example.invalid/a.png) [b](javascript:alert(1))"\n${MODEL}[[step]]\nload = "SALES"\nrows = "ORDER\\n${attack}"`,
  ]);
  await user.sees("Own file");
  await user.click("Step");
  await user.has("SALES.psa", [`1 ${attack} 0`]);
  assert.equal(await user.page.locator("img, aside a").count(), 0);
});

test("a phone shows the page without scrolling sideways", async () => {
  const user = await visit("", { viewport: { width: 360, height: 740 } });
  for (const tab of ["Flow", "Monitor", "Chains", "Query", "What if", "Scenario text"]) {
    await user.click(tab);
    await eventually(() => user.page.evaluate(() => document.documentElement.scrollWidth), 360);
  }
});
