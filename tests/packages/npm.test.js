import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { buildSync } from "esbuild";
import { root, serve } from "../../tools/browser.js";
import { newPage } from "../browser/site.js";
import { EXAMPLE, outside, packaged, run, version } from "./outside.js";

function install(name, source) {
  const project = join(outside, name);
  mkdirSync(project);
  writeFileSync(join(project, "package.json"), '{ "type": "module" }');
  run(project, "npm", "install", "--offline", "--no-audit", "--no-fund", source);
  return project;
}

const project = install("project", packaged(`stagelab-${version}.tgz`));
const write = (name, text) => writeFileSync(join(project, name), text);

const PROGRAM = String.raw`
import { readFileSync } from "node:fs";
import { open } from "stagelab";
import "stagelab/element";
const lab = await open(readFileSync(process.argv[1], "utf8"));
const { ok } = await lab.run();
const workbook = await lab.export("ORDERS.active", "xlsx");
console.log(ok, (await lab.table("ORDERS.active")).rows[0].join(), (await workbook.text()).slice(0, 2));`;

test("the tarball and the built folder each install, and run a scenario in Node", () => {
  for (const folder of [project, install("linked", join(root, "dist"))])
    assert.equal(
      run(folder, process.execPath, "--input-type=module", "-e", PROGRAM, EXAMPLE),
      "true 1001,70 PK\n",
    );
});

test("its types accept a right program and refuse a wrong one", () => {
  write(
    "typed.ts",
    `import { open } from "stagelab";
    import { StageLab } from "stagelab/element";
    StageLab.site = "https://example.com/";
    const lab = await open("format = 1");
    export const cell: string = (await lab.table("A.active")).rows[0][0];
    // @ts-expect-error
    await lab.export("A.active", "pdf");`,
  );
  const options = [
    "--noEmit",
    "--strict",
    "--module",
    "nodenext",
    "--target",
    "es2022",
    "typed.ts",
  ];
  assert.equal(
    run(project, process.execPath, join(root, "node_modules/typescript/bin/tsc"), ...options),
    "",
  );
});

test("its element works through a bundler, and as it lies in the package", async (context) => {
  write("main.js", 'import "stagelab/element";');
  buildSync({
    entryPoints: [join(project, "main.js")],
    bundle: true,
    outdir: join(project, "out"),
    logLevel: "error",
  });
  const server = await serve({ project });
  context.after(server.close);
  const scenario = `<script type="application/toml">${readFileSync(EXAMPLE, "utf8")}</script>`;
  for (const script of ["out/main.js", "node_modules/stagelab/element.js"]) {
    write(
      "index.html",
      `<!doctype html><meta charset="utf-8"><script type="module" src="${script}"></script>
      <stage-lab step="9">${scenario}</stage-lab>`,
    );
    const page = await newPage({}, server.url);
    await page.goto(`${server.url}/project/`);
    await page.getByRole("table", { name: "ORDERS.active" }).waitFor();
    // The package has no site for it to lead to.
    assert.equal(await page.getByRole("link", { name: "Open in Stagelab" }).count(), 0);
  }
});
