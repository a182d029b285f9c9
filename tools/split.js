// Splits the page and the engine into what the first screen runs and the rest, which `www/js/rest.js` loads.
//
// Chromium opens the page with modules that note each function that runs, and binaryen's wasm-split moves the others out.

import { execFileSync } from "node:child_process";
import { appendFileSync, cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { launch, serve } from "./browser.js";

const MODULES = ["page", "engine"];
const FEATURES = ["--enable-bulk-memory", "--enable-nontrapping-float-to-int", "--enable-simd"];

/** What differs between first visits. The last stands for a slow machine, where the engine reports its progress. */
const VISITS = /** @type {const} */ ([
  { viewport: { width: 1440, height: 900 } },
  {
    viewport: { width: 390, height: 800 },
    colorScheme: "dark",
    reducedMotion: "reduce",
    isSlow: true,
  },
]);

/** Added to wasm-bindgen's script, where `wasm` is the module's exports. */
const PROFILING = `
globalThis.profile = () => {
  const address = wasm.memory.grow(4) * 65536;
  const length = wasm.__write_profile(address, 4 * 65536);
  return [...new Uint8Array(wasm.memory.buffer, address, length)];
};`;
const SLOW_CLOCK = `
const realNow = performance.now.bind(performance);
performance.now = () => realNow() * 1000;`;

/** @param {string} name @param {string} namespace @param {string} table */
const loading = (name, namespace, table) => `
import { standIns } from "./rest.js";
const ownImports = __wbg_get_imports;
const restImports = standIns(new URL("${name}_rest.wasm", import.meta.url), () => wasm, ${JSON.stringify(table)});
__wbg_get_imports = (...values) => ({ ...ownImports(...values), ${JSON.stringify(namespace)}: restImports });`;

/** @param {string} tool @param {string} cwd @param {string[]} values */
const binaryen = (tool, cwd, ...values) =>
  execFileSync(tool, [...FEATURES, ...values], { cwd, encoding: "utf8", maxBuffer: 2 ** 29 });

/** Writes a profile of each module and visit into `work`. @param {string} built @param {string} work */
async function profile(built, work) {
  cpSync(built, work, { recursive: true });
  for (const name of MODULES) {
    binaryen(
      "wasm-split",
      work,
      "--instrument",
      join(built, `${name}_bg.wasm`),
      "-o",
      `${name}_bg.wasm`,
    );
    appendFileSync(join(work, `${name}.js`), PROFILING);
  }
  const [server, browser] = await Promise.all([serve({ site: work }), launch()]);
  try {
    for (const [at, visit] of VISITS.entries()) {
      if ("isSlow" in visit) appendFileSync(join(work, "engine.js"), SLOW_CLOCK);
      const page = await browser.newPage(visit);
      await page.goto(`${server.url}/site/`);
      await page.locator("table").first().waitFor({ state: "attached" });
      await firstStep(page);
      writeFileSync(join(work, `page.${at}`), Buffer.from(await page.evaluate("profile()")));
      writeFileSync(
        join(work, `engine.${at}`),
        Buffer.from(await page.workers()[0].evaluate("profile()")),
      );
      await page.close();
    }
  } finally {
    await browser.close();
    server.close();
  }
}

/** Clicks Step, and waits until the story has moved on. @param {import("playwright-core").Page} page */
async function firstStep(page) {
  const story = await page.locator(".timeline").innerHTML();
  await page.getByRole("button", { name: "Step", exact: true }).click();
  await page.waitForFunction(
    (before) => document.querySelector(".timeline")?.innerHTML !== before,
    story,
  );
}

/**
 * Splits the modules in a copy of the built site.
 * @param {string} built @param {string} copy @param {string} work A folder for what is thrown away.
 */
export async function split(built, copy, work) {
  await profile(built, work);
  for (const name of MODULES) {
    binaryen(
      "wasm-split",
      work,
      "--merge-profiles",
      ...VISITS.map((_, at) => `${name}.${at}`),
      "-o",
      "merged",
    );
    const first = join(copy, `${name}_bg.wasm`);
    const files = [
      join(built, `${name}_bg.wasm`),
      "-o1",
      first,
      "-o2",
      join(copy, `${name}_rest.wasm`),
    ];
    const divide = (/** @type {string[]} */ ...options) => {
      binaryen("wasm-split", work, ...files, "--profile", "merged", "--placeholdermap", ...options);
      return binaryen("wasm-dis", work, first);
    };
    let text = divide();
    // JavaScript cannot stand in for a function that takes or gives a vector, so those stay.
    for (const kept = /** @type {string[]} */ ([]); ; text = divide("--keep-funcs", kept.join())) {
      const slots = [...text.matchAll(/\(import "placeholder[^"]*" "(\d+)" .*v128/g)].map(
        (match) => match[1],
      );
      if (!slots.length) break;
      const lines = readFileSync(`${first}.placeholders`, "utf8").matchAll(/^(\d+):(.*)/gm);
      const names = [...lines].filter((line) => slots.includes(line[1])).map((line) => line[2]);
      if (names.every((own) => kept.includes(own)))
        throw new Error(`wasm-split does not keep ${names} in ${name}.`);
      kept.push(...names);
    }
    const [, namespace = "", standIn = ""] =
      text.match(/\(import "(placeholder[^"]*)" "\d+" \(func (\S+)/) ?? [];
    const lines = text.split("\n");
    const segment = lines.find(
      (line) => line.startsWith(" (elem ") && line.includes(` ${standIn} `),
    );
    const table = segment?.match(/\(table \S+\)/)?.[0];
    const exported =
      table && lines.find((line) => line.startsWith(" (export ") && line.includes(table));
    if (!exported)
      throw new Error("This wasm-split writes what Stagelab cannot load. Use binaryen 121.");
    appendFileSync(join(copy, `${name}.js`), loading(name, namespace, exported.split('"')[1]));
  }
}
