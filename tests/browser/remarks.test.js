import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, visit } from "./site.js";

const MARKED = "?scenario=/tests/scenarios/marked-code-runs.toml&step=2";

const underlined = async (part) => (await part.locator(".code .remark").allTextContents()).join("");

test("the step and the rule's editor mark what SAP would not compile, until it is mended", async () => {
  const user = await visit(MARKED);
  await user.sees("SAP would not compile line 2 of the routine for POSITION");
  await user.click("Manage LOAD");
  const dialog = user.page.locator("dialog").last();
  await dialog.locator(".choice", { hasText: "Transformation" }).first().click();
  await dialog.getByRole("button", { name: "Rule for POSITION" }).click();
  await eventually(() => underlined(dialog), "STATICS");
  await user.sees("Line 2: STATICS is not allowed in a transformation.");
  await user.sees("In the rule for DAY, line 1: DATECONV needs the argument separator.");
  assert.equal(await dialog.locator(".faults").count(), 0);

  await dialog.locator(".code textarea").fill("RESULT = 1.");
  await eventually(() => underlined(dialog), "");
  await eventually(() => dialog.locator(".remarks li").count(), 1);
});

test("the scenario's text marks the same lines, and can still be applied", async () => {
  const user = await visit(MARKED);
  const text = await user.text();
  const editor = user.page.locator(".editor");
  await eventually(() => editor.locator(".remarks li").count(), 2);
  assert.match(await underlined(editor), /STATICS seen TYPE i\.$/);

  await editor.getByRole("textbox").fill(text.replace("'DD.MM.YYYY'", "'DD.MM.YYYY', '.'"));
  await eventually(() => underlined(editor), "STATICS seen TYPE i.");
  assert.ok(await editor.getByRole("button", { name: "Apply" }).isEnabled());
});
