// The staging job in each engine.

import { SALES, activation, firstLoad, laterLoad, model, scenario, steps } from "../jobs.js";
import { SHAPES, TRICKLE } from "../shapes.js";
import { openDuckdb, openSqlite } from "./peers.js";
import { columns, statements } from "./sql.js";
import { fetched, stagelab, timed, watchMemory } from "./timing.js";

/**
 * @typedef {import("./timing.js").Measured} Measured
 * @typedef {import("../jobs.js").Shape} Shape
 * @typedef {"stagelab" | "duckdb" | "sqlite"} Engine
 * @typedef {{ shape: Shape, files: Record<string, Uint8Array>, queries: Record<string, string[]> }}
 * Work
 */

const QUERIES = {
  "A query with 160 result rows": ["WERKS", "VKORG"],
  "A query with 99,996 result rows": ["MATNR", "WERKS"],
};

const noTimes = () => ({ Read: 0, DTP: 0, Activate: 0, Cube: 0, "The job": 0 });

/** @param {Record<string, number>} times @param {string} name @param {() => unknown} work */
const stage = (times, name, work) => timed(times, "The job", () => timed(times, name, work));

/** @param {Work} work @returns {Promise<Measured>} */
async function inStagelab({ shape, files, queries }) {
  const asked = Object.values(queries).map(
    (by) => `query = "ORDERS"\nfields = ${JSON.stringify([...by, "NETWR"])}`,
  );
  const text =
    scenario(shape, Object.keys(files)) + steps('query = "CUBE"\nfields = ["NETWR"]', ...asked);
  const megabytes = watchMemory();
  const lab = await (await stagelab()).open(text, { files });
  /** @type {Measured} */
  const { times, results } = { times: noTimes(), results: [] };
  for (const name of Object.keys(files).flatMap(() => ["Read", "DTP", "Activate", "Cube"]))
    await stage(times, name, () => lab.step());
  times.megabytes = megabytes();
  for (const table of ["ORDERS.active", "ORDERS.changelog", "TO_ORDERS.errors"])
    results.push(String((await lab.table(table, { limit: 0 })).count));
  results.push((await lab.step())?.table?.rows[0].at(-1)?.replace(".", "") ?? "");
  for (const name of Object.keys(queries)) {
    const report = await timed(times, name, () => lab.step());
    results.push(report?.message.match(/gives ([\d,]+) rows/)?.[1].replaceAll(",", "") ?? "");
  }
  return { times, results };
}

/** @param {Work} work @param {"duckdb" | "sqlite"} dialect @returns {Promise<Measured>} */
async function inSql({ shape, files, queries }, dialect) {
  const peer = await (dialect === "duckdb" ? openDuckdb() : openSqlite());
  const sql = statements(shape, dialect);
  const times = noTimes();
  const run = (/** @type {string[]} */ batch) => peer.run([batch.join(";")]);
  run(sql.setUp);
  for (const [at, [name, bytes]] of Object.entries(files).entries()) {
    peer.offer(name, bytes);
    await stage(times, "Read", () => peer.read(`psa${at + 1}`, name, columns(shape)));
    await stage(times, "DTP", () => run(sql.transfer(at + 1)));
    await stage(times, "Activate", () => run(sql.activate(at + 1)));
    await stage(times, "Cube", () => run(sql.cube(at + 1)));
  }
  const results = sql.results.map(peer.value);
  for (const [name, by] of Object.entries(queries)) {
    await timed(times, name, () =>
      run([
        `CREATE TABLE answer AS SELECT ${by}, WAERK, sum(NETWR) FROM active GROUP BY ${by}, WAERK`,
      ]),
    );
    results.push(peer.value("SELECT count(*) FROM answer"));
    run(["DROP TABLE answer"]);
  }
  return { times, results };
}

/** @param {Work} work @param {Engine} engine */
const inEngine = (work, engine) => (engine === "stagelab" ? inStagelab(work) : inSql(work, engine));

/** @param {{ shape: string, engine: Engine }} variant */
export async function job({ shape, engine }) {
  const files = {
    "first.csv": await fetched(`${shape}/first.csv`),
    "later.csv": await fetched(`${shape}/later.csv`),
  };
  return inEngine({ shape: SHAPES[shape], files, queries: shape === "job" ? QUERIES : {} }, engine);
}

/** @param {Engine} engine */
export function trickle(engine) {
  const { shape, requests, rows } = TRICKLE;
  const later = Array.from({ length: requests }, (_, at) => [
    `${at}.csv`,
    laterLoad(shape, rows, at + 2),
  ]);
  return inEngine(
    { shape, files: { "first.csv": firstLoad(shape), ...Object.fromEntries(later) }, queries: {} },
    engine,
  );
}

/**
 * Loads and rolls back requests of 1,000 rows on top of so many.
 * @param {number} rows
 * @returns {Promise<Measured>}
 */
export async function smallRequests(rows) {
  const shape = { ...SALES, rows };
  const rounds = [...Array(60).keys()];
  const round = (/** @type {number} */ at) => [
    ...activation(`${at}.csv`),
    `delete_request = "ORDERS#${at + 2}"`,
    `delete_request = "SALES#${at + 2}"`,
  ];
  const small = Object.fromEntries(
    rounds.map((at) => [`${at}.csv`, laterLoad(shape, 1000, at + 2)]),
  );
  const lab = await (
    await stagelab()
  ).open(model(shape) + steps(...activation("first.csv"), ...rounds.flatMap(round)), {
    files: { "first.csv": firstLoad(shape), ...small },
  });
  /** @type {Record<string, number>} */
  const times = {};
  for (let step = 0; step < 3; step++) await lab.step();
  // The first ten rounds warm the code up.
  for (const at of rounds)
    for (const name of ["delta", "delta", "delta", "rollback", "rest"])
      await timed(at < 10 ? {} : times, name, () => lab.step());
  const restored =
    (await lab.run()).ok && (await lab.table("ORDERS.active", { limit: 0 })).count === rows;
  return {
    times: { "Load, DTP and activation": times.delta / 50, Rollback: times.rollback / 50 },
    results: [String(restored)],
  };
}
