// DuckDB-WASM and SQLite-WASM behind one small interface. Both run on the calling thread, as
// Stagelab's API does.

import * as duckdb from "@duckdb/duckdb-wasm/blocking";
import startSqlite from "@sqlite.org/sqlite-wasm";

/**
 * @typedef {object} Peer
 * @property {(statements: string[]) => void} run
 * @property {(query: string) => string} value
 * @property {(name: string, bytes: Uint8Array) => void} offer Hands over a file. This is not timed.
 * @property {(table: string, name: string, columns: [string, string][]) => void} read
 */

/** @returns {Promise<Peer>} */
export async function openDuckdb() {
  const bundle = {
    mainModule: `${location.origin}/modules/@duckdb/duckdb-wasm/dist/duckdb-eh.wasm`,
    mainWorker: "",
  };
  const database = await duckdb.createDuckDB(
    { mvp: bundle, eh: bundle },
    new duckdb.VoidLogger(),
    duckdb.BROWSER_RUNTIME,
  );
  await database.instantiate(() => {});
  const connection = database.connect();
  // A checkpoint takes time, and gives rows other rowids between two statements.
  connection.query("SET checkpoint_threshold = '4GB'");
  return {
    run: (statements) => statements.forEach((statement) => connection.query(statement)),
    value: (query) => String(connection.query(query).getChildAt(0)?.get(0)),
    offer: (name, bytes) => database.registerFileBuffer(name, bytes),
    read(table, name, columns) {
      const types = columns.map(([column, type]) => `'${column}': '${type}'`);
      connection.query(
        `CREATE TABLE ${table} AS FROM read_csv('${name}', header = true, auto_detect = false, columns = {${types}})`,
      );
    },
  };
}

/** @returns {Promise<Peer>} */
export async function openSqlite() {
  const options = { locateFile: () => "/modules/@sqlite.org/sqlite-wasm/dist/sqlite3.wasm" };
  const sqlite = await /** @type {(options: object) => Promise<any>} */ (startSqlite)(options);
  const database = new sqlite.oo1.DB(":memory:");
  database.exec(
    "PRAGMA journal_mode = OFF; PRAGMA temp_store = MEMORY; PRAGMA cache_size = -500000",
  );
  /** @type {Map<string, [Uint8Array, number]>} */
  const files = new Map();
  return {
    run: (statements) => statements.forEach((statement) => database.exec(statement)),
    value: (query) => String(database.selectValue(query)),
    offer: (name, bytes) => void files.set(name, [bytes, sqlite.wasm.allocFromTypedArray(bytes)]),
    // SQLite has no CSV reader here. Binding each cell where it lies in its memory is the fastest
    // way in.
    read(table, name, columns) {
      const [bytes, address] = /** @type {[Uint8Array, number]} */ (files.get(name));
      database.exec(`BEGIN; CREATE TABLE ${table} (${columns.map((column) => column.join(" "))})`);
      const insert = database.prepare(`INSERT INTO ${table} VALUES (${columns.map(() => "?")})`);
      const {
        sqlite3_bind_text: bind,
        sqlite3_step: step,
        sqlite3_reset: reset,
      } = sqlite.wasm.exports;
      const statement = insert.pointer;
      for (let start = bytes.indexOf(10) + 1, at = start, column = 1; at < bytes.length; at++) {
        if (bytes[at] !== 44 && bytes[at] !== 10) continue;
        bind(statement, column++, address + start, at - start, 0);
        start = at + 1;
        if (bytes[at] === 10) (step(statement), reset(statement), (column = 1));
      }
      insert.finalize();
      database.exec("COMMIT");
    },
  };
}
