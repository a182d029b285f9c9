// The data files. Each is written once, and kept until the code that makes it changes.

import { createHash } from "node:crypto";
import {
  existsSync,
  mkdirSync,
  readFileSync,
  readdirSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { root } from "../tools/browser.js";
import { firstLoad, laterLoad, scenario } from "./jobs.js";
import { SHAPES } from "./shapes.js";

const makers = ["jobs.js", "shapes.js", "spellings.js"].map((name) =>
  readFileSync(join(root, "bench", name)),
);
const all = join(root, "target/bench-data");
const version = createHash("sha1").update(makers.join()).digest("hex");
export const dataFolder = join(all, version);
mkdirSync(dataFolder, { recursive: true });
for (const stale of readdirSync(all))
  if (stale !== version) rmSync(join(all, stale), { recursive: true });

/**
 * Gives the file's whole path.
 * @param {string} name
 * @param {() => string | Uint8Array | Promise<Uint8Array>} make
 */
export async function file(name, make) {
  const path = join(dataFolder, name);
  if (existsSync(path)) return path;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(`${path}.part`, await make());
  renameSync(`${path}.part`, path);
  return path;
}

/** The scenario and the two files of a job, in a folder of that name. @param {string} name */
export const jobFiles = async (name, shape = SHAPES[name]) => [
  await file(`${name}/job.toml`, () => scenario(shape)),
  await file(`${name}/first.csv`, () => firstLoad(shape)),
  await file(`${name}/later.csv`, () => laterLoad(shape, shape.rows / 4)),
];
