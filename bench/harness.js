// Chromium, the server, and the way to run a trial in a fresh tab.

import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { launch, root, serve } from "../tools/browser.js";
import { dataFolder } from "./data.js";

/** @typedef {import("./trials/timing.js").Measured} Measured */

export const RUNS = Number(process.env.RUNS ?? 3);
export const COMMAND = join(root, "target/release/stagelab");

/** No target hangs on these, so they run once. */
const SLOW_PEERS = /"(sqlite|abaplint)"/;

const folder = join(root, "target/bench");
mkdirSync(folder, { recursive: true });
writeFileSync(join(folder, "index.html"), "<!doctype html><title>Benchmark</title>");
await build({
  entryPoints: [join(root, "bench/trials/all.js")],
  bundle: true,
  // The package's own entry for this is the one for Node.
  alias: {
    "@duckdb/duckdb-wasm/blocking": join(
      root,
      "node_modules/@duckdb/duckdb-wasm/dist/duckdb-browser-blocking.mjs",
    ),
  },
  // abaplint asks for Node's modules without using them here, and finds its classes by name.
  banner: { js: "const require = () => ({});" },
  keepNames: true,
  format: "esm",
  outdir: folder,
  logLevel: "error",
  external: ["node:*", "fs", "path", "crypto", "child_process", "vm", "url"],
});

export const server = await serve({
  site: join(root, "dist"),
  bench: folder,
  data: dataFolder,
  modules: join(root, "node_modules"),
});
export const browser = await launch();

/** @param {number[]} values */
export const median = (values) =>
  values.toSorted((left, right) => left - right)[values.length >> 1];

/** The median of each figure. @param {Record<string, number>[]} runs */
export const medians = (runs) =>
  Object.fromEntries(Object.keys(runs[0]).map((key) => [key, median(runs.map((run) => run[key]))]));

/** @param {string} name @param {unknown} argument @returns {Promise<Measured>} */
async function trial(name, argument) {
  const page = await browser.newPage();
  await page.goto(`${server.url}/bench/`);
  const measured = await page.evaluate(
    async ([url, name, argument]) => (await import(String(url)))[String(name)](argument),
    ["/bench/all.js", name, argument],
  );
  await page.close();
  return measured;
}

/**
 * Runs the variants of a trial in turn, checks that all agree, and gives each one's median times.
 * @param {string} name @param {unknown[]} variants
 */
export async function compare(name, variants, count = RUNS) {
  /** @type {Measured[][]} */
  const runs = variants.map(() => []);
  for (let run = 0; run < count; run++)
    for (const [at, variant] of variants.entries())
      if (run === 0 || !SLOW_PEERS.test(JSON.stringify(variant)))
        runs[at].push(await trial(name, variant));
  for (const run of runs.flat())
    assert.deepEqual(run.results, runs[0][0].results, `the results of ${name} differ`);
  return runs.map((repeats) => medians(repeats.map((run) => run.times)));
}
