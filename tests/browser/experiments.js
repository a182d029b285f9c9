// A small experiment with a data file, and what the tests of keeping and sharing do with it.

import { eventually, visit } from "./site.js";

export const OWN = `format = 1
title = "Mine"
field = { ORDER = "CHAR(4)", QTY = "INT" }
datasource.SALES.fields = ["ORDER", "QTY"]
[[step]]
load = "SALES"
file = "a.csv"
`;

export const status = (user, text) =>
  eventually(() => user.page.locator(".keeping").textContent(), text);
export const saved = (user) => status(user, "Saved");

export async function withOwnFile(options) {
  const user = await visit("", options);
  await user.choose(["own.toml", OWN], ["a.csv", "ORDER;QTY\nA;1\n"]);
  await user.sees("Mine");
  await user.click("Step");
  await user.has("SALES.psa", ["1 A 1"]);
  return user;
}

export async function load(user, row) {
  await user.click("Load SALES");
  await user.field("Rows").fill(`ORDER | QTY\n${row}`);
  await user.click("Load");
  await user.closed();
}

/** The fragment of the link that Share gives. */
export async function linkOf(user) {
  await user.click("Share");
  const link = await user.field("Link").inputValue();
  await user.click("Close");
  return new URL(link).hash;
}
