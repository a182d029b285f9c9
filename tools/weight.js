// What files weigh on the wire, for the limit on downloads and for the benchmark.

import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

/** @param {string | Buffer} contents */
export const gzipKilobytes = (contents) => gzipSync(contents, { level: 9 }).length / 1000;

/** @type {Map<string, number>} */
const weights = new Map();

/** The KB gzip of files. One that is listed twice counts twice. @param {string[]} files */
export function weigh(files) {
  let sum = 0;
  for (const file of files) {
    const weight = weights.get(file) ?? gzipKilobytes(readFileSync(file));
    weights.set(file, weight);
    sum += weight;
  }
  return sum;
}
