// Writes a table as a file, for the worker and the JS API alike.

import { whyUnwritable } from "./engine.js";

/**
 * @typedef {"csv" | "markdown" | "xlsx"} Format
 * @typedef {{ part(name: string, offset: number, limit: number, format: string): any }} Tables
 */

const ROWS_AT_ONCE = 5000;
const TYPES = {
  csv: "text/csv",
  markdown: "text/markdown",
  xlsx: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
};

/** Lets the event loop turn, without the delay of a timer. */
export function yieldToEventLoop() {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}

/**
 * Writes a table a run of rows at a time. `between` may throw to stop it.
 * @param {Tables} tables @param {string} name @param {Format} format
 * @param {() => Promise<typeof import("./sheets.js")>} loadSheets @param {(fraction: number) => void} between
 */
export async function exportTable(tables, name, format, loadSheets, between) {
  if (!(format in TYPES)) throw new TypeError(`The formats are ${Object.keys(TYPES).join(", ")}.`);
  const { count } = tables.part(name, 0, 0, "cells");
  /** @type {any[]} */
  const parts = format === "csv" ? ["\ufeff"] : [];
  try {
    const workbook =
      format === "xlsx" ? new (await loadSheets()).XlsxWriter(name, count) : undefined;
    for (let offset = 0; offset === 0 || offset < count; offset += ROWS_AT_ONCE) {
      between(offset / Math.max(count, 1));
      const part = tables.part(name, offset, ROWS_AT_ONCE, workbook ? "cells" : format);
      parts.push(new Blob([workbook ? workbook.add(part) : part]));
      await yieldToEventLoop();
    }
    if (workbook) parts.push(workbook.finish());
  } catch (/** @type {any} */ error) {
    throw error instanceof Error ? error : new Error(whyUnwritable(name, error));
  }
  return new Blob(parts, { type: TYPES[format] });
}
