// A first and a later visit: what they download, how soon tables show, and how soon a click is
// answered.

import { basename, join } from "node:path";
import { build } from "esbuild";
import { root } from "../tools/browser.js";
import { weigh } from "../tools/weight.js";
import { RUNS, browser, medians, server } from "./harness.js";
import { print, ratio } from "./report.js";

const DUCKDB = `
import * as duckdb from "./node_modules/@duckdb/duckdb-wasm/dist/duckdb-browser-blocking.mjs";
const eh = { mainModule: location.origin + "/modules/@duckdb/duckdb-wasm/dist/duckdb-eh.wasm", mainWorker: "" };
const database = await duckdb.createDuckDB({ mvp: eh, eh }, new duckdb.VoidLogger(), duckdb.BROWSER_RUNTIME);
await database.instantiate(() => {});
if (database.connect().query("SELECT 42").getChildAt(0).get(0) !== 42) throw new Error("The answer is wrong.");
const now = performance.now();
globalThis.started = { shown: now, live: now, answered: now };`;

/** @typedef {{ shown: number, live: number, answered: number, size: number }} Figures */

/** Runs in the page from its start. It clicks Step as soon as the page is live. */
function watch() {
  const LIVE = ".app:not(.first-view)";
  const sentence = () => document.querySelector(`${LIVE} .transport .sentence`)?.textContent;
  /** @param {() => unknown} holds */
  const until = (holds) =>
    new Promise((resolve) => {
      const changes = { attributes: true, childList: true, characterData: true, subtree: true };
      new MutationObserver(() => holds() && resolve(null)).observe(document, changes);
    });
  /** The time at which an element has been painted. @param {string} selector */
  const painted = async (selector) => {
    await until(() => document.querySelector(selector));
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    return performance.now();
  };
  const measure = async () => {
    const [shown, live] = await Promise.all([
      painted(`.first-view:not([hidden]), ${LIVE} table`),
      painted(`${LIVE} table`),
    ]);
    const before = sentence();
    /** @type {HTMLElement} */ (document.querySelector(`${LIVE} .transport .primary`)).click();
    await until(() => sentence() && sentence() !== before);
    return { shown, live, answered: performance.now() };
  };
  Object.assign(globalThis, { started: measure() });
}

const filesSent = () => server.sent.map(({ file }) => file);

/**
 * Opens a tab, and gives the times that it notes and the size of what it has downloaded by then.
 * @param {import("playwright-core").BrowserContext} context
 * @param {string} path @param {string} [script] To run once the page has loaded.
 */
async function visit(context, path, script = "") {
  const page = await context.newPage();
  server.sent.length = 0;
  await page.goto(server.url + path);
  await page.evaluate(script);
  /** @type {Omit<Figures, "size">} */
  const times = await page.evaluate("started");
  const files = filesSent();
  return { page, files, figures: { ...times, size: weigh(files) } };
}

/** A context of its own has an empty cache. */
const newUser = () => browser.newContext({ viewport: { width: 1440, height: 900 } });

async function visitStagelabTwice() {
  const context = await newUser();
  await context.addInitScript(watch);
  const first = await visit(context, "/site/");
  await first.page.evaluate("navigator.serviceWorker.ready.then(() => {})");
  const files = filesSent();
  await first.page.close();
  const later = await visit(context, "/site/");
  await context.close();
  return { first: first.figures, later: later.figures, files };
}

async function visitDuckdb() {
  const context = await newUser();
  const script = "import('/bench/duckdb-start.js').then(() => {})";
  const { figures } = await visit(context, "/bench/", script);
  await context.close();
  return figures;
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
  const stagelabRuns = [];
  const duckdbRuns = [];
  for (let run = 0; run < RUNS; run++) {
    stagelabRuns.push(await visitStagelabTwice());
    duckdbRuns.push(await visitDuckdb());
  }
  const first = medians(stagelabRuns.map((run) => run.first));
  const later = medians(stagelabRuns.map((run) => run.later));
  const duckdb = medians(duckdbRuns);
  const labels = {
    size: "KB gzip until it has answered",
    shown: "ms until the first result",
    live: "ms until it takes a click",
    answered: "ms until it has answered",
  };
  print(
    ["", "First visit", "Later visit", "DuckDB-WASM", "DuckDB ÷ first visit"],
    Object.entries(labels).map(([key, label]) => [
      label,
      first[key],
      later[key],
      duckdb[key],
      ratio(duckdb[key], first[key]),
    ]),
  );
  const { files } = stagelabRuns[0];
  print(
    ["A first visit, with what it keeps for offline use", "KB gzip"],
    [...files.map((file) => [basename(file), weigh([file])]), ["All", weigh(files)]],
  );
}
