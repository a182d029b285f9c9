// Writes packages/: the site as an archive, the one-file copy, the npm tarball and the crate.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { root } from "./browser.js";
import { BUNDLED, packing, styles } from "./bundle.js";

const [built, dist, packages] = ["target/trunk", "dist", "packages"].map((path) =>
  join(root, path),
);
const { version } = JSON.parse(readFileSync(join(dist, "package.json"), "utf8"));

/** @param {string} command @param {string[]} values */
const run = (command, ...values) =>
  execFileSync(command, values, { cwd: root, stdio: ["ignore", "ignore", "inherit"] });

/** The page with everything inside it, under a policy that allows no connection. */
async function oneFile() {
  const entryPoints = [join(built, "boot.js")];
  const bundled = await build({
    ...BUNDLED,
    entryPoints,
    plugins: await packing(built),
    write: false,
  });
  const [script, style] = [bundled.outputFiles[0].text, styles(built)];
  const hash = (/** @type {string} */ text) =>
    `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
  const policy = [
    "default-src 'none'",
    `script-src ${hash(script)} 'wasm-unsafe-eval'`,
    `style-src ${hash(style)}`,
    "img-src data:",
    "worker-src blob:",
    "base-uri 'none'",
    "form-action 'none'",
  ];
  const icon = readFileSync(join(built, "icon.svg")).toString("base64");
  const inside = [
    `<link rel="icon" href="data:image/svg+xml;base64,${icon}" />`,
    `<style>${style}</style>`,
    `<script type="module">${script}</script>`,
  ];
  return readFileSync(join(built, "index.html"), "utf8")
    .replace(/<!--[^]*?-->|<link [^>]*>|<script [^>]*><\/script>/g, "")
    .replace(/\s*\n/g, "\n")
    .replace(/default-src [^"]*/, policy.join("; "))
    .replace("</head>", () => `${inside.join("\n")}\n</head>`);
}

rmSync(packages, { recursive: true, force: true });
mkdirSync(packages);
run("tar", "-czf", join(packages, `stagelab-site-${version}.tar.gz`), "-C", dist, ".");
writeFileSync(join(packages, "stagelab.html"), await oneFile());
run("npm", "pack", dist, "--pack-destination", packages, "--loglevel", "warn");
// The tests build it.
run("cargo", "package", "--locked", "--allow-dirty", "--no-verify", "--quiet");
cpSync(
  join(root, `target/package/stagelab-${version}.crate`),
  join(packages, `stagelab-${version}.crate`),
);
