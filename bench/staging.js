// The cases that run the staging job: against the peers, in other shapes, and at other sizes.

import { jobFiles } from "./data.js";
import { RUNS, compare } from "./harness.js";
import { print, ratio } from "./report.js";
import { SHAPES, TRICKLE } from "./shapes.js";

/** @typedef {import("./chart.js").Bar} Bar */

const TITLES = {
  shuffled: "Keys in random order",
  long: "Text keys of 58 characters",
  keys: "16 key fields",
  wide: "200 data fields",
  sums: "Summation",
  errors: "Semantic groups, 1% errors",
};

/** @param {string} shape @param {string[]} engines */
export async function runJob(shape, engines, runs = RUNS) {
  await jobFiles(shape);
  const variants = engines.map((engine) => ({ shape, engine }));
  return compare("job", variants, runs);
}

/** @returns {Promise<Bar[]>} */
export async function job() {
  const [ours, duckdb, sqlite] = await runJob("job", ["stagelab", "duckdb", "sqlite"]);
  const rows = Object.keys(duckdb).map((key) => [
    key,
    ours[key],
    duckdb[key],
    sqlite[key],
    ratio(duckdb[key], ours[key]),
  ]);
  print(["ms", "Stagelab", "DuckDB-WASM", "SQLite-WASM", "DuckDB ÷ Stagelab"], rows);
  const targets = Object.entries({ "The job": 5, Read: 2, Activate: 8, Cube: 2 });
  return targets.map(([key, target], at) => ({
    label: at ? `Its stage ${key}` : key,
    ratio: duckdb[key] / ours[key],
    target,
  }));
}

/** @returns {Promise<Bar[]>} */
export async function shapes() {
  /** @type {[string, number, Record<string, number>[]][]} */
  const all = [];
  for (const [name, title] of Object.entries(TITLES))
    all.push([title, SHAPES[name].rows, await runJob(name, ["stagelab", "duckdb"])]);
  // One run is a thousand measurements already.
  all.push([
    "1,000 requests of 100 rows",
    TRICKLE.shape.rows,
    await compare("trickle", ["stagelab", "duckdb"], 1),
  ]);
  print(
    [
      "Shape",
      "First load",
      "Stagelab, ms",
      "DuckDB-WASM, ms",
      "DuckDB ÷ Stagelab",
      "Read",
      "DTP",
      "Activate",
      "Cube",
    ],
    all.map(([title, rows, [ours, duckdb]]) => [
      ...[title, rows, ours["The job"], duckdb["The job"]],
      ...["The job", "Read", "DTP", "Activate", "Cube"].map((key) => ratio(duckdb[key], ours[key])),
    ]),
  );
  return all.map(([label, , [ours, duckdb]]) => ({
    label,
    ratio: duckdb["The job"] / ours["The job"],
    target: 2,
  }));
}

export async function scale() {
  const [[once], [tenfold]] = [
    await runJob("job", ["stagelab"]),
    await runJob("tenfold", ["stagelab"], 1),
  ];
  print(
    ["The job with", "1,000,000 rows", "10,000,000 rows", "Growth"],
    Object.entries({ "Time, ms": "The job", "WebAssembly memory, MB": "megabytes" }).map(
      ([title, key]) => [...[title, once[key], tenfold[key], ratio(tenfold[key], once[key])]],
    ),
  );
}

export async function small() {
  const [few, many] = await compare("smallRequests", [10_000, 1_000_000]);
  print(
    ["ms for 1,000 rows", "Into 10,000 active rows", "Into 1,000,000", "Ratio"],
    Object.keys(few).map((key) => [key, few[key], many[key], ratio(many[key], few[key])]),
  );
}
