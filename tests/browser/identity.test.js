// An edit leaves the other steps and processes on what they meant, or asks first.

import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, visit } from "./site.js";

const CHAIN = "?scenario=/tests/experiments/starts/chain.toml";

const goToStep = (user, number) =>
  user.page
    .getByRole("list", { name: "Timeline" })
    .getByRole("button", { name: new RegExp(`^${number}\\. `) })
    .click();

/** Each box of the chain's graph, with how it ended in the chosen run. */
const boxes = (user) =>
  user.page
    .getByRole("list", { name: "Graph of NIGHT" })
    .getByRole("listitem")
    .evaluateAll((items) =>
      items.map((item) =>
        [".eyebrow", "b", "small"]
          .map((part) => item.querySelector(part)?.textContent)
          .concat(item.className)
          .filter(Boolean)
          .join(" "),
      ),
    );

async function editChain(user) {
  await user.click("Chains");
  await user.click("Edit…");
  await user.field("Process 1").waitFor();
}

test("a load in the past leaves a later edit on its row", async () => {
  const user = await visit("?scenario=/examples/rollback.toml");
  await goToStep(user, 4);
  await user.click("Load SALES");
  await user.field("Rows").fill("ORDER | QTY\n7 | 5");
  await user.click("Load");
  await user.closed();
  await goToStep(user, 20);
  await user.total("CUBE", "195");
});

test("taking out a step that a later one needs asks first", async () => {
  const user = await visit("?scenario=/examples/rollback.toml&step=5");
  await user.click("Take it out");
  await user.sees("Step 16: Edit PSA SALES");
  await user.click("Close");
  await user.sees("Step 5 of 19");
  await user.click("Take it out");
  await user.click("Go ahead, take that step out");
  await user.closed();
  await user.sees("Step 4 of 17");
});

test("an edit after Back joins the earlier edit of that row", async () => {
  const user = await visit();
  await user.click("Open");
  await user.page.locator("dialog .choice", { hasText: "File to DSO to cube" }).first().click();
  await user.closed();
  const edit = async (field, value) => {
    await user.click("Edit row 1 of SALES.psa");
    await user.field(field).fill(value);
    await user.click("Save");
  };
  await user.click("Step");
  await edit("QTY", "99");
  await user.closed();
  await user.click("Back");
  await edit("MATERIAL", "PUMP");
  await user.closed();
  await goToStep(user, 3);
  await eventually(async () => /1001 PUMP 99/.test((await user.rows("SALES.psa"))[0]), true);

  await user.click("Back");
  await edit("QTY", "50");
  await user.sees("would overwrite your change");
  await user.click("Go ahead, take that step out");
  await user.closed();
  await user.sees("Step 3 of 3");
});

test("a correction names its row by request and record", async () => {
  const user = await visit();
  await user.click("Correct…");
  await user.field("ORDER").fill("1009");
  await user.click("Correct");
  await user.closed();
  await goToStep(user, 14);
  await user.total("CUBE", "130");
  assert.match(
    await user.text(),
    /where = \{ REQUEST = "run-to-orders", RECORD = "1" \}\nset = \{ ORDER = "1009" \}/,
  );
});

test("removing a store takes the error branch of its process along", async () => {
  const user = await visit(`${CHAIN}&step=2`);
  await user.click("Manage TOTALS");
  await user.click("Remove from the model…");
  await user.sees("NIGHT loses the process empty ORDERS");
  await user.click("Remove");
  await user.closed();
  await user.has("ORDERS.active", ["1 TAG1 50"]);
});

test("the chain editor asks about branches, and an old run keeps its colours", async () => {
  const user = await visit("?scenario=/examples/night-chain.toml&step=3");
  await editChain(user);
  await user.click("Remove process 4");
  await user.sees("no occasion left to run");
  await user.click("Keep the “else” branch");
  await user.click("Insert a process before process 1");
  await user.field("Process 1").selectOption("Empty");
  await user.page.getByLabel("On", { exact: true }).first().selectOption("CUBE");
  await user.field("Name of process 1").fill("cube");
  await user.sees("Choose a name of its own");
  await user.field("Name of process 1").fill("wipe");
  await user.click("Move process 1 down");
  await user.click("Apply from now on");
  await user.closed();
  await eventually(
    () => boxes(user),
    [
      "Run TO_ORDERS green",
      "Empty CUBE wipe",
      "Activate ORDERS activate green",
      "Run TO_CUBE cube red",
      "Clean up ORDERS",
    ],
  );
});

for (const viewport of [
  { width: 1280, height: 720 },
  { width: 390, height: 700 },
]) {
  test(`a question about branches comes into view and holds Apply back, at a width of ${viewport.width}`, async () => {
    const user = await visit("?scenario=/examples/night-chain.toml&step=4");
    await editChain(user);
    await user.page.setViewportSize(viewport);
    const question = user.page.getByRole("group", { name: /no occasion left to run/ });
    const hasAttention = () =>
      question.evaluate((question) => {
        const box = question.getBoundingClientRect();
        const body = question.closest(".body").getBoundingClientRect();
        return (
          document.activeElement === question && box.top >= body.top && box.bottom <= body.bottom
        );
      });
    await user.click("Remove process 4");
    await eventually(hasAttention, true);
    for (const apply of ["Apply from the start", "Apply from now on"]) {
      await user.field("Process 1").scrollIntoViewIfNeeded();
      await user.click(apply);
      await user.sees("Answer the question above first.");
      await eventually(hasAttention, true);
    }
    await user.click("Keep the “else” branch");
    await eventually(() => user.page.getByText("Answer the question").count(), 0);
    await user.click("Apply from now on");
    await user.closed();
    await eventually(
      async () => (await boxes(user)).some((box) => box.startsWith("Decide")),
      false,
    );
  });
}

test("removing a process asks about its error branch", async () => {
  const user = await visit(CHAIN);
  await editChain(user);
  await user.click("Remove process 3");
  await user.sees("This process would have no occasion left to run");
  await user.click("Cancel");
  await user.click("Remove process 3");
  await user.click("Remove it too");
  assert.equal(await user.page.locator(".chain-steps > li").count(), 5);
  await user.sees("Starts when activate-orders succeeds");
});
