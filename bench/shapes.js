// The staging job with other shapes of data.

import { SALES, padded, text } from "./jobs.js";

/** @typedef {import("./jobs.js").Shape} Shape */

/** Mixes the bits of a number, so that different numbers stay different. @param {number} number */
function scrambled(number) {
  const mixed = Math.imul(number ^ (number >>> 15), 0x2c1b3c6d);
  const more = Math.imul(mixed ^ (mixed >>> 12), 0x297a2d39);
  return (more ^ (more >>> 15)) >>> 0;
}

/** @param {number} number */
const hex = (number) => scrambled(number).toString(16).toUpperCase().padStart(8, "0");

/** @param {number} count */
const range = (count) => [...Array(count).keys()];

/** How many values each of 16 key fields has. Together they take 96 bits. */
const KEY_VALUES = [3, 8, 20, 12, 50, 200, 1000, 30, 4, 400, 60, 2000, 10, 100, 1 << 12, 1 << 10];

/** @type {Record<string, Shape>} */
export const SHAPES = {
  job: SALES,
  tenfold: { ...SALES, rows: 10 * SALES.rows },
  shuffled: {
    ...SALES,
    key: [text("VBELN", "CHAR(10)", (key) => padded(scrambled(key >> 2), 10)), SALES.key[1]],
    pick: (row) => (row * 618_033) % SALES.rows,
  },
  long: {
    ...SALES,
    rows: 500_000,
    key: [
      text(
        "URI",
        "CHAR(60)",
        (key) =>
          `URN:SALES:ORDER:EMEA:2026:${range(4)
            .map((at) => hex(4 * key + at))
            .join("")}`,
      ),
    ],
  },
  keys: {
    ...SALES,
    rows: 300_000,
    key: KEY_VALUES.map((values, at) =>
      text(`KEY${at}`, "CHAR(8)", (key) => {
        // The last two make the key unique.
        const number = at < 14 ? scrambled(16 * key + at) : at === 14 ? key : key >> 12;
        return `K${padded(number % values, 4)}`;
      }),
    ),
  },
  wide: {
    ...SALES,
    rows: 60_000,
    data: [
      ...SALES.data,
      ...range(200 - SALES.data.length).map((at) =>
        at % 3
          ? text(`TEXT${at}`, "CHAR(10)", (_, random) => `T${random([5, 50, 500, 5000][at % 4])}`)
          : { ...SALES.data[8], name: `AMOUNT${at}` },
      ),
    ],
  },
  sums: { ...SALES, rows: 500_000, sums: true, pick: (_, random) => random(500_000) },
  errors: { ...SALES, rows: 500_000, holds: true },
};

/** The first load, and how many requests of how many rows follow it. */
export const TRICKLE = { shape: { ...SALES, rows: 10_000 }, requests: 1000, rows: 100 };
