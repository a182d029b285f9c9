// The licence notices of the crates in the WebAssembly modules. No npm package is bundled.
//
// cargo-bundle-licenses finds each crate's licence texts. It looks at every platform, so
// `cargo tree` says which of the crates the modules are made of.

import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { root } from "./root.js";

/**
 * @typedef {object} Crate
 * @property {string} package_name
 * @property {string} package_version
 * @property {string} repository
 * @property {string} license An SPDX expression, such as `MIT OR Apache-2.0`.
 * @property {{ license: string, text: string }[]} licenses
 */

const FEATURES = "app,sheets";
const TARGET = "wasm32-unknown-unknown";
const RULE = "=".repeat(40);

/** @param {string} command Cargo's arguments, with blanks between. */
const cargo = (command) =>
  execFileSync("cargo", command.split(" "), {
    cwd: root,
    encoding: "utf8",
    stdio: "pipe",
    maxBuffer: Infinity,
  });

/** @returns {Crate[]} */
function bundledCrates() {
  const options = `--locked --features ${FEATURES} --target ${TARGET}`;
  const tree = cargo(`tree ${options} --edges normal,no-proc-macro --prefix none`);
  const bundled = new Set(tree.split("\n").map((line) => line.split(" ", 2).join(" ")));
  /** @type {{ third_party_libraries: Crate[] }} */
  const found = JSON.parse(cargo(`bundle-licenses --format json --features ${FEATURES}`));
  return found.third_party_libraries.filter((crate) =>
    bundled.has(`${crate.package_name} v${crate.package_version}`),
  );
}

/**
 * The text of a licence, if the crate comes with it.
 * @param {Crate} crate @param {string} [name] Without it, any of the crate's licences.
 */
function textOf(crate, name) {
  const found = crate.licenses.filter(({ text }) => text !== "NOT FOUND");
  return found.find(({ license }) => !name || license === name)?.text;
}

/** Every licence file of a crate, whatever its name. @param {Crate} crate */
function allLicenseFiles(crate) {
  /** @type {{ packages: { name: string, version: string, manifest_path: string }[] }} */
  const { packages } = JSON.parse(cargo("metadata --locked --all-features --format-version 1"));
  const found = packages.find(
    ({ name, version }) => name === crate.package_name && version === crate.package_version,
  );
  const folder = dirname(String(found?.manifest_path));
  const names = readdirSync(folder).filter((name) => /^(LICENSE|COPYRIGHT)/.test(name));
  return names.sort().map((name) => readFileSync(join(folder, name), "utf8"));
}

/** @param {Crate} crate @param {string | undefined} apache The text of the Apache License. */
function noticesOf(crate, apache) {
  // With AND several licences apply at once. With OR we may choose, and MIT is the shortest.
  if (crate.license.includes(" AND ")) return allLicenseFiles(crate);
  // Some crates come without any text. The Apache License reads the same for everyone.
  const fallback = crate.license.includes("Apache-2.0") ? apache : undefined;
  const text = textOf(crate, "MIT") ?? textOf(crate) ?? fallback;
  if (!text) throw new Error(`${crate.package_name} comes without the text of ${crate.license}.`);
  return [text];
}

/** The text of `licenses.txt`. Crates with the same notice share one copy of it. */
export function licenseNotices() {
  const crates = bundledCrates();
  const apache = crates
    .map((crate) => textOf(crate, "Apache-2.0"))
    .find((text) => text?.includes("END OF TERMS AND CONDITIONS"));

  const standardLibrary = "The Rust standard library (MIT OR Apache-2.0), https://rust-lang.org";
  const usersByNotice = new Map([
    [readFileSync(join(root, "LICENSE"), "utf8").trim(), ["Stagelab (MIT)"]],
    [String(apache).trim(), [standardLibrary]],
  ]);
  for (const crate of crates) {
    const { package_name, package_version, license, repository } = crate;
    const user = `${package_name} ${package_version} (${license}), ${repository}`;
    for (const notice of noticesOf(crate, apache).map((text) => text.trim())) {
      usersByNotice.set(notice, [...(usersByNotice.get(notice) ?? []), user]);
    }
  }
  const sections = [...usersByNotice].map(
    ([notice, users]) => `${RULE}\n${users.join("\n")}\n${RULE}\n\n${notice}\n`,
  );
  return sections.join("\n");
}
