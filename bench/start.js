// The first visit: what it downloads until the first tables show, and how soon it answers a click.

import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { root } from "../tools/browser.js";
import { RUNS, browser, medians, server } from "./harness.js";
import { print, ratio } from "./report.js";

const DUCKDB = `
import * as duckdb from "./node_modules/@duckdb/duckdb-wasm/dist/duckdb-browser-blocking.mjs";
const eh = { mainModule: location.origin + "/modules/@duckdb/duckdb-wasm/dist/duckdb-eh.wasm", mainWorker: "" };
const database = await duckdb.createDuckDB({ mvp: eh, eh }, new duckdb.VoidLogger(), duckdb.BROWSER_RUNTIME);
await database.instantiate(() => {});
if (database.connect().query("SELECT 42").getChildAt(0).get(0) !== 42) throw new Error("The answer is wrong.");
globalThis.started = { shownAt: Date.now(), shown: performance.now(), answered: performance.now() };`;

/** Runs in the page from its start. It clicks Step as soon as there is a table. */
function watch() {
  const sentence = () => document.querySelector(".transport .sentence")?.textContent;
  /** @param {() => unknown} holds */
  const until = (holds) =>
    new Promise((resolve) =>
      new MutationObserver(() => holds() && resolve(null)).observe(document, {
        childList: true,
        characterData: true,
        subtree: true,
      }),
    );
  const measure = async () => {
    await until(() => document.querySelector("table"));
    const [shownAt, before] = [Date.now(), sentence()];
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    const shown = performance.now();
    /** @type {HTMLElement} */ (document.querySelector(".transport .primary")).click();
    await until(() => sentence() && sentence() !== before);
    return { shownAt, shown, answered: performance.now() };
  };
  Object.assign(globalThis, { started: measure() });
}

/** Each visit has a context of its own, and so an empty cache. @param {boolean} isOwn */
async function visit(isOwn) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  server.sent.length = 0;
  if (isOwn) await page.addInitScript(watch);
  await page.goto(`${server.url}/${isOwn ? "site" : "bench"}/`);
  if (!isOwn) await page.evaluate("import('/bench/duckdb-start.js').then(() => {})");
  /** @type {{ shownAt: number, shown: number, answered: number }} */
  const { shownAt, shown, answered } = await page.evaluate("started");
  await page.close();
  return {
    shown,
    answered,
    files: server.sent.filter(({ time }) => time <= shownAt).map(({ file }) => file),
  };
}

export async function start() {
  await build({
    stdin: { contents: DUCKDB, resolveDir: root },
    bundle: true,
    minify: true,
    format: "esm",
    outfile: join(root, "target/bench/duckdb-start.js"),
    logLevel: "error",
    external: ["node:*", "fs", "path", "crypto", "child_process", "vm", "url"],
    banner: { js: "const require = () => ({});" },
  });
  /** @type {Awaited<ReturnType<typeof visit>>[][]} */
  const runs = [[], []];
  for (let run = 0; run < RUNS; run++)
    for (const at of [0, 1]) runs[at].push(await visit(at === 0));
  const sizes = new Map(
    [...new Set(runs.flat().flatMap((run) => run.files))].map((file) => [
      file,
      gzipSync(readFileSync(file), { level: 9 }).length / 1000,
    ]),
  );
  const size = (/** @type {string[]} */ files) =>
    files.reduce((sum, file) => sum + (sizes.get(file) ?? 0), 0);
  const [own, peer] = runs.map((visits) =>
    medians(visits.map(({ shown, answered, files }) => ({ shown, answered, size: size(files) }))),
  );
  const labels = {
    size: "KB gzip until the first result",
    shown: "ms until the first result",
    answered: "ms until it has answered",
  };
  print(
    ["A first visit", "Stagelab", "DuckDB-WASM", "DuckDB ÷ Stagelab"],
    Object.entries(labels).map(([key, label]) => [
      label,
      own[key],
      peer[key],
      ratio(peer[key], own[key]),
    ]),
  );
  print(
    ["Stagelab's file", "KB gzip"],
    runs[0][0].files.map((file) => [basename(file), size([file])]),
  );
}
