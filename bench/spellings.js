// The job's CSV as other programs would have written it.

/** @param {string} csv */
const cellsOf = (csv) =>
  csv
    .trimEnd()
    .split("\n")
    .map((line) => line.split(","));

/** @param {string} cell */
const german = (cell) =>
  /^\d+\.\d+$/.test(cell)
    ? cell.replace(".", ",").replace(/\B(?=\d{3},)/, ".")
    : cell.replace(/^(2026)(\d\d)(\d\d)$/, "$3.$2.$1");

/**
 * An SAP list with frames, padding, German numbers and dates, and a new page after each 60 rows.
 * @param {string} csv
 */
export function sapList(csv) {
  const [header, ...rows] = cellsOf(csv).map(
    (cells) => `|${cells.map((cell) => german(cell).padEnd(11)).join("|")}|`,
  );
  const rule = "-".repeat(header.length);
  /** @param {number} page */
  const top = (page) => [`31.12.2026    Sales order items    ${page}`, rule, header, rule];
  return (
    rows.flatMap((row, at) => (at % 60 ? [row] : [...top(at / 60 + 1), row])).join("\r\n") +
    `\r\n${rule}\r\n`
  );
}

/** Windows-1252 with semicolons, quotes, and a further column of text. @param {string} csv */
export function windowsCsv(csv) {
  /** @param {string[]} cells @param {number} at */
  const line = (cells, at) =>
    [...cells.map(german), at ? "Größe für Händler" : "NOTE"].map((cell) => `"${cell}"`);
  return Buffer.from(
    cellsOf(csv)
      .map((cells, at) => line(cells, at).join(";"))
      .join("\r\n"),
    "latin1",
  );
}
