// The manual's JavaScript runs in Node. Below `<!-- with: FILE -->`, `lab` is that scenario, run to its end.
// An example that neither has that line nor imports "stagelab" is only parsed.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";

const root = new URL("../../", import.meta.url);
const read = (path) => readFileSync(new URL(path, root), "utf8");
const pages = ["README.md", ...readdirSync(new URL("docs", root)).map((name) => `docs/${name}`)];
const examples = pages
  .filter((page) => page.endsWith(".md"))
  .flatMap((page) =>
    [...read(page).matchAll(/(?:<!-- with: (\S+) -->\s*)?^```js\n(.*?)^```/gms)].map(
      ([, scenario, code]) => {
        const opening = () =>
          `import { open } from "stagelab"; const lab = await open(${JSON.stringify(read(scenario))}); await lab.run();`;
        return { page, code: scenario ? `${opening()}\n${code}` : code };
      },
    ),
  );

test("the manual has JavaScript that uses the API", () => {
  assert.ok(examples.some(({ code }) => code.includes('from "stagelab"')));
});

for (const [index, { page, code }] of examples.entries()) {
  test(`JavaScript example ${index + 1}, in ${page}`, () => {
    const input = code.replaceAll('from "stagelab"', `from "${new URL("dist/stagelab.js", root)}"`);
    const options = ["--input-type=module", ...(input === code ? ["--check"] : [])];
    const { status, stderr } = spawnSync(process.execPath, options, {
      input,
      cwd: root,
      encoding: "utf8",
    });
    assert.equal(status, 0, stderr);
  });
}
