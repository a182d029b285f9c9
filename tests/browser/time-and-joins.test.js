// Fiscal year variants, a join's cardinality and a cube's aggregation are set by mouse.

import { test } from "node:test";
import { eventually, visit } from "./site.js";

const FISCAL = `format = 1
field = { DAY = "DATS", PERIOD = "NUMC(7)", PRICE = "INT" }
datasource.IN.fields = ["DAY", "PRICE"]
cube.CUBE.fields = ["PERIOD", "PRICE"]
transformation.T = { source = "IN", target = "CUBE", rules.PERIOD = { time = "DAY" } }
dtp.TO_CUBE = { source = "IN", target = "CUBE" }
step = [{ load = "IN", rows = "DAY|PRICE\\n20260115|5\\n20260116|7" }, { run = "TO_CUBE" }]
`;

async function opened(text, steps) {
  const user = await visit();
  await user.choose(["flow.toml", text]);
  await user.page.getByRole("article", { name: "CUBE", exact: true }).waitFor();
  for (let step = 0; step < steps; step++) await user.click("Step");
  return user;
}

async function editRule(user, field) {
  await user.page.getByRole("button", { name: /^Transformation of TO_CUBE/ }).click();
  await user.page.getByRole("button", { name: `Rule for ${field}` }).click();
}

test("a variant of the user's own is made in the settings and chosen in a rule", async () => {
  const user = await opened(FISCAL, 2);
  await user.total("CUBE", "12");
  await user.click("Model…");
  await user.page.locator("dialog .choice", { hasText: "System settings" }).click();
  await user.click("Add a variant");
  await user.field("Periods").selectOption("Months from November");
  await user.field("Year").selectOption("end");
  await user.click("Apply from the start");
  await user.closed();
  await editRule(user, "PERIOD");
  await user.field("Fiscal year variant").fill("Z1");
  await user.click("Apply from the start");
  await eventually(async () => /2026003/.test((await user.rows("CUBE.f")).join()), true);
});

test("a cube's key figure is set to keep its maximum", async () => {
  const user = await opened(FISCAL, 2);
  await editRule(user, "PRICE");
  await user.field("Aggregation").selectOption("Maximum");
  await user.click("Apply from the start");
  await user.total("CUBE", "7");
  await user.sees("Maximum PRICE");
});

test("a join that is declared 1:1 doubles a figure", async () => {
  const user = await visit("?scenario=/examples/plan-and-actual.toml&step=3");
  const card = user.page.getByRole("article", { name: "JOINED", exact: true });
  await card.getByText("1,500.00").waitFor();
  await user.click("Settings of JOINED");
  await user.field("Cardinality").selectOption("1:1");
  await user.click("Apply from now on");
  await card.getByText("3,000.00").waitFor();
  await card.getByText(/wrongly declared 1:1/).waitFor();
});
