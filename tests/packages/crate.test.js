import assert from "node:assert/strict";
import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { root } from "../../tools/browser.js";
import { EXAMPLE, outside, packaged, run, version } from "./outside.js";

// Both installs share their dependencies, and nothing is optimized.
const QUICKLY = [
  ...["--debug", "--locked", "--target-dir", join(root, "target/installs")],
  ...["profile.dev.opt-level=0", "profile.dev.debug=false", "build.incremental=false"].flatMap(
    (own) => ["--config", own],
  ),
];

function installAndRun(name, ...source) {
  run(outside, "cargo", "install", ...source, ...QUICKLY, "--root", name);
  assert.deepEqual(readdirSync(join(outside, name, "bin")), ["stagelab"]);
  const command = join(outside, name, "bin/stagelab");
  assert.equal(run(outside, command, "--version").trim(), `stagelab ${version}`);
  assert.match(
    run(outside, command, "run", EXAMPLE, "--show", "ORDERS.active", "--format", "csv"),
    /1001,70/,
  );
}

test("the crate installs the command, which runs a scenario", () => {
  run(outside, "tar", "-xzf", packaged(`stagelab-${version}.crate`));
  installAndRun("from-crate", "--path", `stagelab-${version}`);
});

test("so does cargo install --git", () => {
  // A repository of the files as they are now, committed or not.
  const repository = join(outside, "repository");
  const isBuilt = (name) => [".git", "dist", "node_modules", "packages", "target"].includes(name);
  for (const name of readdirSync(root).filter((name) => !isBuilt(name)))
    cpSync(join(root, name), join(repository, name), { recursive: true });
  const settings = ["user.name=Test", "user.email=test@example.com", "commit.gpgsign=false"];
  for (const values of [["init"], ["add", "."], ["commit", "-m", "All"]])
    run(repository, "git", ...settings.flatMap((setting) => ["-c", setting]), ...values);
  installAndRun("from-git", "--git", pathToFileURL(repository).href);
});
