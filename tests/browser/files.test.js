import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { root } from "../../tools/browser.js";
import { eventually, visit } from "./site.js";

const cube = (user) => user.page.locator(".totals dd").allTextContents();

for (const name of ["list-export.txt", "spreadsheet-export.xls"])
  test(`${name} becomes a running flow with one click`, async () => {
    const user = await visit();
    await user.choose([name, readFileSync(join(root, "tests/files", name))]);
    await user.click("Build a flow and run it");
    await eventually(() => cube(user), ["1,206.500", "1,035.25"]);
  });

test("an ambiguous file asks, with the total under each reading", async () => {
  const user = await visit();
  await user.choose(["amounts.csv", "Item;Amount\na;1.200\nb;3.400\n"]);
  await user.sees("Which is right?");
  await user.page.getByRole("button", { name: /totals 4\s600/ }).click();
  await user.click("Build a flow and run it");
  await eventually(() => cube(user), ["4,600"]);
});

/** A file of tests/files/awkward, as `choose` takes it. */
const awkward = (name) => [name, readFileSync(join(root, "tests/files/awkward", name))];
const answer = (user, name) => user.page.locator("dialog").getByRole("button", { name }).click();

for (const [name, reading, total, setting] of [
  ["autosum.xlsx", /^Leave out 1 line/, "1,600.50", /total_lines = "skip"/],
  ["ditto.tsv", /each line is a row/, "1,600.50", /multiline = false/],
  ["fixed-de.txt", null, "1,600.50", /separator = "fixed"/],
  ["html-meta.xls", null, "100.50", /sheet = "Table 1"/],
])
  test(`${name} gives its right total, and its step says how`, async () => {
    const user = await visit();
    await user.choose(awkward(name));
    if (reading) await answer(user, reading);
    await user.click("Build a flow and run it");
    await eventually(() => cube(user), [total]);
    assert.match(await user.text(), setting);
  });

test("the preview shows the last rows, and an answer, the encoding and a type can be changed", async () => {
  const user = await visit();
  const rows = Array.from({ length: 10 }, (_, row) => `R${row};1,5\n`).join("");
  await user.choose(["list.csv", Buffer.from(`Item;Net\n${rows}\xa3;15\n`, "latin1")]);
  const lastRows = async () => (await user.rows("Preview")).slice(-4);
  await answer(user, /^Leave out/);
  await eventually(lastRows, ["… 2 more rows", "R7 1.50", "R8 1.50", "R9 1.50"]);
  await answer(user, /^Load every line/);
  await eventually(lastRows, ["… 3 more rows", "R8 1.50", "R9 1.50", "£ 15.00"]);
  await user.field("Encoding").selectOption("Central European");
  await eventually(async () => (await lastRows())[3], "Ł 15.00");
  const build = user.page.getByRole("button", { name: "Build a flow and run it" });
  for (const [type, problem] of [
    ["MONEY", "there is no such type"],
    ["INT", "has more decimals than INT keeps"],
  ]) {
    await user.field("Type of NET").fill(type);
    await user.sees(problem);
    assert(await build.isDisabled());
  }
  await user.field("Type of NET").fill("QUAN(9,3)");
  await build.click();
  await eventually(() => cube(user), ["30.000"]);
});

test("a second file adds to the first, after one click if it does not fit", async () => {
  const user = await visit();
  await user.choose(awkward("jan.csv"));
  await user.sees("a row with the same MONAT and KUNDE");
  await user.click("Build a flow and run it");
  await eventually(() => cube(user), ["1,600.50"]);
  await user.choose([
    "feb.csv",
    "Monat;Kunde;Umsatz\n202602;K1;10,00\n202602;Müller & Söhne GmbH;50,00\n;;60,00\n",
  ]);
  await answer(user, /^Leave out/);
  await user.click("Load it into FILE…");
  await user.click("Load");
  await user.click("Widen and load again");
  await user.sees("keeps 2 rows");
  for (const name of ["Run TO_STORE", "Activate STORE", "Run TO_CUBE"]) await user.click(name);
  await eventually(() => cube(user), ["1,660.50"]);
});

test("the preview of a later file warns of rows that repeat the key of its store", async () => {
  const user = await visit();
  await user.choose(awkward("jan.csv"));
  await user.click("Build a flow and run it");
  await eventually(() => cube(user), ["1,600.50"]);
  await user.choose([
    "mar.csv",
    "Monat;Kunde;Umsatz\n202603;K1;11,00\n202603;K1;22,00\n202603;K2;40,00\n",
  ]);
  await user.sees("FILE feeds STORE, which keeps one row for each MONAT and KUNDE.");
  await user.sees("This file has 1 row with the same MONAT and KUNDE as an earlier row.");
});

test("a table goes out as CSV, Markdown and xlsx, whose code loads only then, and the workbook comes back", async () => {
  const [user, fetched] = [await visit(), []];
  user.page.context().on("request", (request) => fetched.push(request.url()));
  await user.choose(["rows.csv", "Item,Amount\n=1+1,-5\nb,7\n"]);
  await user.click("Build a flow and run it");
  await eventually(() => cube(user), ["2"]);
  await user.page.getByRole("button", { name: /^Enlarge .*active/ }).click();
  assert.match(String(await user.download("Download as CSV")), /'=1\+1,-5/);
  assert.match(String(await user.download("Download as Markdown")), /\| b +\| +7 \|/);
  assert(!fetched.some((url) => url.includes("sheets")));
  const workbook = await user.download("Download as Excel");
  await user.click("Close");
  await user.choose(["BACK.XLSX", workbook]);
  await user.has("Preview", ["=1+1 -5", "b 7"]);
});

test("the diagram goes out as SVG and PNG", async () => {
  const user = await visit();
  await user.click("Share");
  assert.match(String(await user.download(/as SVG/)), /^<svg[^]*TO_ORDERS/);
  assert.equal(String((await user.download(/as PNG/)).subarray(1, 4)), "PNG");
});

test("a problem in the workbook reader is worded on the page", async () => {
  const user = await visit();
  await user.choose(["report.xls", "<html><body><p>No rows were found.</p></body></html>"]);
  await user.sees("it is a web page or XML with no table that can be read");
  await user.sees("save it as xlsx or CSV");
});
