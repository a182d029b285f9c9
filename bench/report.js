// Tables in the form that docs/performance.md has.

/** @param {string[]} header @param {(string | number)[][]} rows */
export function print(header, rows) {
  const cell = (/** @type {string | number} */ value) =>
    typeof value === "number"
      ? value.toLocaleString("en", { maximumFractionDigits: value < 20 ? 1 : 0 })
      : value;
  const line = (/** @type {(string | number)[]} */ row) => `| ${row.map(cell).join(" | ")} |`;
  console.log(
    [line(header), `|---|${"--:|".repeat(header.length - 1)}`, ...rows.map(line), ""].join("\n"),
  );
}

/** @param {number} left @param {number} right */
export const ratio = (left, right) => `${(left / right).toFixed(left < 20 * right ? 1 : 0)}x`;
