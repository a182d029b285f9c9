// The module for workbooks and old encodings loads when a reader asks for it, and the work then goes on.

import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, visit } from "./site.js";

const TEXT = `format = 1
title = "Two encodings"
field = { A = "CHAR(9)" }
datasource.S.fields = ["A"]
datasource.T.fields = ["A"]
[[step]]
load = "S"
file = "plain.csv"
[[step]]
load = "T"
file = "old.csv"
encoding = "windows-1252"
[[step]]
expect = "T.psa"
count = 1
`;
const OLD = Buffer.from("A\nMüller\n", "latin1");

async function opened(options) {
  const user = await visit("", options);
  await user.choose(["two.toml", TEXT], ["plain.csv", "A\nSmith\n"], ["old.csv", OLD]);
  await user.page.getByRole("heading", { name: "Two encodings" }).waitFor();
  return user;
}

const stepsDone = ({ page }) => page.locator(".timeline li.done").count();

test("playing goes on through a file that needs it", async () => {
  const user = await opened();
  await user.click("Play");
  await eventually(() => stepsDone(user), 3);
  assert.match((await user.rows("T.psa"))[0], /Müller/i);
});

test("if it cannot be loaded the step says so, and the next try loads it", async () => {
  // A route does not see what a service worker fetches.
  const user = await opened({ serviceWorkers: "block" });
  await user.page.route(/sheets_bg/, (route) => route.abort(), { times: 1 });
  await user.click("Go to the end");
  await user.sees("is not loaded");
  assert.equal(await stepsDone(user), 1);
  await user.click("Go to the end");
  await eventually(() => stepsDone(user), 3);
});

test("the JS API loads it for a step or a question, and no sooner", async () => {
  for (const isQuestion of [false, true]) {
    const { page } = await visit();
    const result = await page.evaluate(
      async ([text, old, isQuestion]) => {
        const files = { "plain.csv": "A\nSmith\n", "old.csv": new Uint8Array(old) };
        const lab = await (await import("./stagelab.js")).open(text, { files });
        await lab.step();
        const wasLoaded = performance
          .getEntriesByType("resource")
          .some(({ name }) => name.includes("sheets_bg"));
        if (!isQuestion) return [wasLoaded, (await lab.run()).ok];
        const { points } = await lab.ask({
          sweep: { path: "field.A", values: ['"CHAR(8)"', '"CHAR(7)"'] },
        });
        return [wasLoaded, points.length === 2 && points.every((point) => !point.problem)];
      },
      [TEXT, [...OLD], isQuestion],
    );
    assert.deepEqual(result, [false, true]);
  }
});
