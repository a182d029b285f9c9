// A day of streaming: a posting and a chain run each second. DuckDB takes the first ten minutes'
// micro-batches.

import { steps } from "../jobs.js";
import { openDuckdb } from "./peers.js";
import { stagelab, timed } from "./timing.js";

const DAY = 86_400;
const SAMPLE = 600;
const FIELDS = ["VBELN", "POSNR", "MATNR", "KWMENG", "NETWR"];
const START = `format = 1
field = { VBELN = "CHAR(10)", POSNR = "NUMC(6)", MATNR = "CHAR(18)", KWMENG = "INT", NETWR = "DEC(15,2)" }
source_table.VBAP = { key = ["VBELN", "POSNR"], data = ["MATNR", "KWMENG", "NETWR"] }
datasource.SALES = { table = "VBAP", fields = ${JSON.stringify([...FIELDS, "RECORDMODE"])} }
adso.ITEMS = { key = ["VBELN", "POSNR"], data = ["MATNR", "KWMENG", "NETWR"] }
dtp.TO_ITEMS = { source = "SALES", target = "ITEMS" }
chain.PULL = { streaming = true, start = "every 1s", steps = [{ run = "TO_ITEMS" }, { activate = "ITEMS" }] }
${steps('start = "PULL"', 'schedule = "PULL"', 'generate = "VBAP"\nper_minute = 60\nchanges = 30\ndeletions = 5')}`;
const DRAIN = steps('generate = "VBAP"\nper_minute = 0', 'wait = "5s"');

/** @returns {Promise<import("./timing.js").Measured>} */
export async function streaming() {
  const { open } = await stagelab();
  /** @type {Record<string, number>} */
  const times = {};
  const sample = await open(START + steps(`wait = "${SAMPLE}s"`) + DRAIN);
  await sample.run();
  const day = await open(START + steps(...Array(24).fill('wait = "1h"')) + DRAIN);
  for (let step = 0; step < 3; step++) await day.step();
  for (let hour = 0; hour < 24; hour++)
    await timed(times, "day", () =>
      timed(times, hour === 0 ? "first hour" : hour === 23 ? "last hour" : "between", () =>
        day.step(),
      ),
    );
  await day.run();
  const [source, target] = await Promise.all(
    ["VBAP.rows", "ITEMS.active"].map(async (name) => (await day.table(name)).rows.join("\n")),
  );
  if (source !== target) throw new Error("The ADSO differs from its source.");

  // The peer is spared the queue, the inbound table and the requests. Its one batch a second is one
  // call.
  const peer = await openDuckdb();
  const definitions =
    "VBELN VARCHAR, POSNR INTEGER, MATNR VARCHAR, KWMENG INTEGER, NETWR DECIMAL(15,2)";
  peer.run([
    `CREATE TABLE active (${definitions})`,
    `CREATE TABLE changelog (mode VARCHAR, ${definitions})`,
  ]);
  const queue = await sample.table("SALES.odq");
  const batches = queue.rows.flatMap((row) => {
    const cell = (/** @type {string} */ name) => row[queue.columns.indexOf(name)];
    const mode = cell("RECORDMODE");
    const values = FIELDS.map((name) => `'${cell(name)}'`).join();
    const where = `WHERE VBELN = '${cell("VBELN")}' AND POSNR = ${Number(cell("POSNR"))}`;
    const old = `INSERT INTO changelog SELECT 'X', VBELN, POSNR, MATNR, -KWMENG, -NETWR FROM active ${where}; DELETE FROM active ${where};`;
    const fresh = `INSERT INTO active VALUES (${values}); INSERT INTO changelog VALUES ('${mode}', ${values});`;
    return mode === "X" ? [] : [(mode === "N" ? "" : old) + (mode === "R" ? "" : fresh)];
  });
  await timed(times, "DuckDB", () => peer.run(batches));
  times.DuckDB *= DAY / batches.length;
  const { rows } = await sample.table("ITEMS.active");
  const result = `${rows.length} ${rows.reduce((sum, row) => sum + Number(row[3]), 0)}`;
  if (peer.value("SELECT count(*) || ' ' || sum(KWMENG) FROM active") !== result)
    throw new Error("The sample differs.");
  return { times, results: [result, String(target.split("\n").length)] };
}
