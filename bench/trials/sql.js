// The staging job in SQL, for both peers. They are spared what Stagelab does besides: checks of
// values, SIDs, sorting by key, and the history for stepping back.

import { CUBE, delivered, names } from "../jobs.js";

/** @typedef {import("../jobs.js").Shape} Shape */

/** The columns of a file, with their types. @param {Shape} shape @returns {[string, string][]} */
export function columns(shape) {
  return [...shape.key, { name: "RECORDMODE", sql: "VARCHAR" }, ...delivered(shape)].map(
    (field) => [field.name, field.sql],
  );
}

/** @param {import("../jobs.js").Field} field */
const isFigure = (field) => field.sql.startsWith("DECIMAL");

/**
 * An order's rows go to the error stack from its first bad one on, or all if it is there already.
 * @param {string} psa
 */
function holding(psa) {
  const quantity = "TRY_CAST(TYPED AS DECIMAL(15,3))";
  return [
    `CREATE TABLE blocked AS SELECT VBELN, min(place) AS first FROM (
       SELECT VBELN, rowid AS place FROM ${psa} WHERE ${quantity} IS NULL UNION ALL SELECT VBELN, -1 FROM errors
     ) GROUP BY VBELN`,
    `CREATE TABLE queue AS SELECT p.* EXCLUDE (TYPED), ${quantity} AS KWMENG
     FROM ${psa} p LEFT JOIN blocked USING (VBELN) WHERE first IS NULL OR p.rowid < first`,
    `INSERT INTO errors SELECT p.* FROM ${psa} p JOIN blocked USING (VBELN) WHERE p.rowid >= first`,
    "DROP TABLE blocked",
  ];
}

/** @param {Shape} shape @param {"duckdb" | "sqlite"} dialect */
export function statements(shape, dialect) {
  const key = names(shape.key);
  const fields = [...shape.key, ...shape.data];
  const of = (/** @type {string} */ table) =>
    fields.map((field) => `${table}.${field.name}`).join();
  const negated = fields.map((field) => `${isFigure(field) ? "-" : ""}old_${field.name}`).join();
  const fieldList = names(fields).join();
  const definitions = fields
    .map(
      (field) =>
        `${field.name} ${dialect === "sqlite" && field.sql === "VARCHAR" ? "TEXT" : field.sql}`,
    )
    .join();
  const sums = `${CUBE}, sum(KWMENG), sum(NETWR)`;
  const deletes = shape.sums ? "false" : "coalesce(q.RECORDMODE, '') IN ('D', 'R')";
  const differs = shape.data
    .map((field) => `q.${field.name} <> ${shape.sums && isFigure(field) ? 0 : `a.${field.name}`}`)
    .join(" OR ");
  return {
    setUp: [
      `CREATE TABLE active (${definitions})`,
      `CREATE TABLE changelog (request INTEGER, mode VARCHAR, ${definitions})`,
      `CREATE TABLE cube AS SELECT 0 AS request, ${CUBE}, KWMENG, NETWR FROM active`,
      `CREATE TABLE errors (${columns(shape).map((column) => column.join(" "))})`,
      ...(dialect === "sqlite" ? [`CREATE UNIQUE INDEX by_key ON active (${key})`] : []),
    ],
    /** @param {number} request */
    transfer: (request) =>
      shape.holds
        ? holding(`psa${request}`)
        : [`CREATE TABLE queue AS SELECT * FROM psa${request}`],
    /** Into an empty table every key is new, which needs no join. @param {number} request */
    activate(request) {
      // One thread aggregates in the order of the rows.
      const folded = shape.data.map(
        (field) => `${isFigure(field) ? "sum" : "last"}(${field.name}) AS ${field.name}`,
      );
      const [queue, latest] = shape.sums
        ? [`(SELECT ${key}, ${folded} FROM queue GROUP BY ${key})`, "true"]
        : ["queue", `q.rowid IN (SELECT max(rowid) FROM queue GROUP BY ${key})`];
      if (request === 1) {
        return [
          `INSERT INTO active SELECT ${of("q")} FROM ${queue} q WHERE ${latest} AND NOT ${deletes}`,
          `INSERT INTO changelog SELECT 1, 'N', * FROM active`,
          "DROP TABLE queue",
        ];
      }
      const results = fields.map(({ name }, at) =>
        shape.sums && isFigure(fields[at])
          ? `q.${name} + coalesce(a.${name}, 0) AS ${name}`
          : `q.${name}`,
      );
      return [
        `CREATE TABLE net AS SELECT ${results}, ${deletes} AS gone, a.rowid AS place, ${fields.map((field) => `a.${field.name} AS old_${field.name}`)}
         FROM ${queue} q LEFT JOIN active a ON ${key.map((name) => `q.${name} = a.${name}`).join(" AND ")}
         WHERE ${latest} AND CASE WHEN a.rowid IS NULL THEN NOT ${deletes} ELSE ${deletes} OR ${differs} END`,
        `INSERT INTO changelog SELECT ${request}, CASE WHEN gone THEN 'R' ELSE 'X' END, ${negated} FROM net WHERE place IS NOT NULL`,
        `INSERT INTO changelog SELECT ${request}, CASE WHEN place IS NULL THEN 'N' ELSE '' END, ${fieldList} FROM net WHERE NOT gone`,
        "DELETE FROM active WHERE rowid IN (SELECT place FROM net)",
        `INSERT INTO active SELECT ${fieldList} FROM net WHERE NOT gone`,
        "DROP TABLE net",
        "DROP TABLE queue",
      ];
    },
    /** @param {number} request */
    cube: (request) => [
      `INSERT INTO cube SELECT ${request}, ${sums} FROM ${request === 1 ? "active" : `changelog WHERE request = ${request}`} GROUP BY ${CUBE}`,
    ],
    results: [
      "SELECT count(*) FROM active",
      "SELECT count(*) FROM changelog",
      "SELECT count(*) FROM errors",
      "SELECT CAST(sum(CAST(round(NETWR * 100) AS BIGINT)) AS BIGINT) FROM cube",
    ],
  };
}
