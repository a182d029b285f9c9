// A folder outside the checkout, and the packages that `./dev package` wrote.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { root } from "../../tools/browser.js";

export const outside = mkdtempSync(join(tmpdir(), "stagelab-"));
after(() => rmSync(outside, { recursive: true }));

export const { version } = JSON.parse(readFileSync(join(root, "www/js/package.json"), "utf8"));
export const packaged = (name) => join(root, "packages", name);
export const EXAMPLE = join(root, "www/examples/held-record.toml");

export const run = (cwd, command, ...values) =>
  execFileSync(command, values, { cwd, encoding: "utf8", stdio: "pipe" });
