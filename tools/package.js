// Writes packages/: the site as an archive, the one-file copy, the npm tarball and the crate.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { bundle, packingPlugins, readBuilt, styles } from "./bundle.js";
import { root } from "./root.js";

const dist = join(root, "dist");
const packages = join(root, "packages");
const { version } = JSON.parse(readFileSync(join(dist, "package.json"), "utf8"));

/** @param {string} command @param {string[]} values */
const run = (command, ...values) =>
  execFileSync(command, values, { cwd: root, stdio: ["ignore", "ignore", "inherit"] });

/** How a content security policy allows an inline script or style. @param {string} text */
const hashSource = (text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

/** The page with everything inside it, under a policy that allows no connection. */
async function oneFile() {
  const script = await bundle("boot.js", { plugins: await packingPlugins() });
  const style = styles();
  const policy = [
    "default-src 'none'",
    `script-src ${hashSource(script)} 'wasm-unsafe-eval'`,
    `style-src ${hashSource(style)}`,
    "img-src data:",
    "worker-src blob:",
    "base-uri 'none'",
    "form-action 'none'",
  ];
  const icon = readBuilt("icon.svg").toString("base64");
  const inlined = [
    `<link rel="icon" href="data:image/svg+xml;base64,${icon}" />`,
    `<style>${style}</style>`,
    `<script type="module">${script}</script>`,
  ];
  return readBuilt("index.html")
    .toString()
    .replace(/<!--[^]*?-->|<link [^>]*>|<script [^>]*><\/script>/g, "")
    .replace(/\s*\n/g, "\n")
    .replace(/default-src [^"]*/, policy.join("; "))
    .replace("</head>", () => `${inlined.join("\n")}\n</head>`);
}

rmSync(packages, { recursive: true, force: true });
mkdirSync(packages);
run("tar", "-czf", join(packages, `stagelab-site-${version}.tar.gz`), "-C", dist, ".");
writeFileSync(join(packages, "stagelab.html"), await oneFile());
run("npm", "pack", dist, "--pack-destination", packages, "--loglevel", "warn");
// Verifying would build the crate, which its test does anyway.
run("cargo", "package", "--locked", "--allow-dirty", "--no-verify", "--quiet");
const crate = `stagelab-${version}.crate`;
cpSync(join(root, "target/package", crate), join(packages, crate));
