// Writes a table as a file, for the worker and the JS API alike.

import { whyUnwritable } from "./engine.js";

/**
 * @typedef {"csv" | "markdown" | "xlsx"} Format
 * @typedef {{ part(name: string, offset: number, limit: number, format: string): any }} Tables
 */

const ROWS_AT_ONCE = 5000;
const CONTENT_TYPES = {
  csv: "text/csv",
  markdown: "text/markdown",
  xlsx: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
};
/** Tells a spreadsheet that a CSV file is in UTF-8. */
const BYTE_ORDER_MARK = "\ufeff";

/** Lets other tasks run. A timer would do so too, but with a delay of some milliseconds. */
export function yieldToEventLoop() {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}

/**
 * Writes a table some rows at a time, so that nothing stalls.
 * @param {Tables} tables @param {string} name @param {Format} format
 * @param {() => Promise<typeof import("./sheets.js")>} loadSheets
 * @param {(fraction: number) => void} onProgress It may throw an error to stop the export.
 */
export async function exportTable(tables, name, format, loadSheets, onProgress) {
  if (!(format in CONTENT_TYPES)) {
    throw new TypeError(`The formats are ${Object.keys(CONTENT_TYPES).join(", ")}.`);
  }
  const { count } = tables.part(name, 0, 0, "cells");
  /** @type {any[]} */
  const parts = format === "csv" ? [BYTE_ORDER_MARK] : [];
  try {
    const workbook =
      format === "xlsx" ? new (await loadSheets()).XlsxWriter(name, count) : undefined;
    // An empty table still has a first part, with its headings.
    for (let offset = 0; offset === 0 || offset < count; offset += ROWS_AT_ONCE) {
      onProgress(offset / Math.max(count, 1));
      const part = tables.part(name, offset, ROWS_AT_ONCE, workbook ? "cells" : format);
      parts.push(new Blob([workbook ? workbook.add(part) : part]));
      await yieldToEventLoop();
    }
    if (workbook) parts.push(workbook.finish());
  } catch (/** @type {any} */ error) {
    // The workbook writer throws its problem as bytes, which the engine words.
    throw error instanceof Error ? error : new Error(whyUnwritable(name, error));
  }
  return new Blob(parts, { type: CONTENT_TYPES[format] });
}
