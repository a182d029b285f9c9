// Turns what Trunk built in target/trunk into the site in dist/, which is also the npm package.
// With --whole, the WebAssembly modules are not split.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { root } from "./browser.js";
import { BUNDLED, STYLE_LINK, isText, packing, pathsIn, styles } from "./bundle.js";
import { split } from "./split.js";

const [built, work, dist] = ["target/trunk", "target/ship", "dist"].map((path) => join(root, path));

/** @param {string} from @param {string} to @param {(path: string) => boolean} isWanted */
const copy = (from, to, isWanted) =>
  pathsIn(from)
    .filter(isWanted)
    .forEach((path) => cpSync(join(from, path), join(to, path)));

/** The app's files lie in a folder that is named after their contents, so that no cache can mix two releases. */
async function app() {
  const [divided, folder] = [join(work, "split"), join(dist, "app")];
  cpSync(built, divided, { recursive: true });
  if (!process.argv.includes("--whole")) await split(built, divided, join(work, "profile"));
  await build({
    ...BUNDLED,
    entryPoints: [join(divided, "boot.js"), join(divided, "worker.js")],
    outdir: folder,
  });
  writeFileSync(join(folder, "style.css"), styles(built));
  copy(divided, folder, (path) => path.endsWith(".wasm") || isText(path));
  const hash = createHash("sha256");
  pathsIn(folder).forEach((path) => hash.update(path).update(readFileSync(join(folder, path))));
  const name = `app-${hash.digest("hex").slice(0, 12)}`;
  renameSync(folder, join(dist, name));
  const page = readFileSync(join(built, "index.html"), "utf8")
    .replace(/<!--[^]*?-->/g, "")
    .replace(STYLE_LINK, "")
    .replace("</head>", '<link rel="stylesheet" href="./style.css" /></head>')
    .replace(/"\.\/([\w.]+\.(?:js|css|wasm))"/g, `"./${name}/$1"`)
    .replace(/\s*\n/g, "\n");
  writeFileSync(join(dist, "index.html"), page);
}

async function element() {
  const entryPoints = [join(built, "element.js"), join(built, "stage-lab.js")];
  const plugins = await packing(built);
  await build({
    ...BUNDLED,
    entryPoints,
    plugins,
    splitting: true,
    chunkNames: "element/[name]-[hash]",
    outdir: dist,
  });
}

/** The JS API takes the engine whole. */
async function api() {
  await build({
    ...BUNDLED,
    entryPoints: [join(built, "stagelab.js")],
    minify: false,
    outdir: dist,
  });
  copy(built, dist, (path) => /^(engine|sheets)_bg\.wasm$/.test(path));
  const types = join(work, "types");
  const options = [
    "--noEmit",
    "false",
    "--declaration",
    "--emitDeclarationOnly",
    "--outDir",
    types,
  ];
  execFileSync(
    process.execPath,
    [join(root, "node_modules/typescript/bin/tsc"), "-p", "www", ...options],
    {
      cwd: root,
      stdio: "inherit",
    },
  );
  copy(types, dist, (path) => /^(stagelab|element)\.d\.ts$/.test(path));
}

for (const folder of [work, dist]) {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
}
copy(built, dist, (path) => !/\.(js|ts|css|wasm|html)$/.test(path));
cpSync(join(root, "LICENSE"), join(dist, "LICENSE"));
await app();
await element();
await api();
