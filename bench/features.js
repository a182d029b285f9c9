// The case that times every other feature, small and large. `FEATURES` picks some by a regular
// expression.

import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { root } from "../tools/browser.js";
import { dataFolder, file, jobFiles } from "./data.js";
import { SIZES, featureList, scenarioOf } from "./feature-list.js";
import { COMMAND, RUNS, compare, median } from "./harness.js";
import { SALES } from "./jobs.js";
import { print, ratio } from "./report.js";
import { sapList, windowsCsv } from "./spellings.js";

/** @param {number} rows */
export async function featureFiles(rows) {
  const [scenario, first, later] = await jobFiles(String(rows), { ...SALES, rows });
  const read = (/** @type {string} */ path) => readFileSync(path, "utf8");
  await file(`${rows}/list.txt`, () => sapList(read(first)));
  await file(`${rows}/windows.csv`, () => windowsCsv(read(first)));
  await file(`${rows}/first.xlsx`, async () => {
    /** @type {typeof import("../www/js/stagelab.js")} */
    const { open } = await import(pathToFileURL(join(root, "dist/stagelab.js")).href);
    const lab = await open(read(scenario), {
      files: { "first.csv": read(first), "later.csv": read(later) },
    });
    await lab.step();
    return new Uint8Array(await (await lab.export("SALES.psa", "xlsx")).arrayBuffer());
  });
}

/**
 * The time of the whole command, if there is one for it.
 * @param {import("./feature-list.js").Feature} feature
 * @param {number} rows
 */
function command(feature, rows) {
  if (feature.call && !feature.command) return undefined;
  const [path, [verb, ...options]] = [
    join(dataFolder, `${rows}/feature.toml`),
    feature.command ?? ["run"],
  ];
  writeFileSync(path, scenarioOf(feature));
  const once = () => {
    const start = performance.now();
    const { status, stderr } = spawnSync(COMMAND, [verb, path, ...options], {
      stdio: ["ignore", "ignore", "pipe"],
    });
    // A comparison ends with 1 if the variants differ.
    if (status !== 0 && !(verb === "compare" && status === 1))
      throw new Error(`The command failed. ${stderr}`);
    return performance.now() - start;
  };
  return median(Array.from({ length: RUNS }, once));
}

export async function features() {
  for (const rows of SIZES) await featureFiles(rows);
  const lists = SIZES.map(featureList);
  const names = Object.keys(lists[0]).filter((name) => name.match(process.env.FEATURES ?? ""));
  const [api] = await compare("features", [names]);
  /** @param {(number | undefined)[]} times */
  const cells = ([small, large]) =>
    small && large ? [small, large, ratio(large, small)] : ["", "", ""];
  const [small, large] = SIZES.map((rows) => rows.toLocaleString("en"));
  print(
    ["ms", `JS API, ${small}`, large, "Growth", `Command, ${small}`, large, "Growth"],
    names.map((name) => [
      name,
      ...cells(SIZES.map((rows) => api[`${name} ${rows}`])),
      ...cells(SIZES.map((rows, at) => command(lists[at][name], rows))),
    ]),
  );
}
