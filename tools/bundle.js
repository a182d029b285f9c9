// Bundles the built site's scripts and styles, either to be served or with the site's files packed inside.

import { readFileSync, readdirSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { gzipSync } from "node:zlib";
import { buildSync, build } from "esbuild";

export const STYLE_LINK = /<link rel="stylesheet" href="([^"]*)"[^>]*>/g;
/** @type {import("esbuild").BuildOptions} */
export const BUNDLED = { bundle: true, minify: true, format: "esm", logLevel: "error" };

/** The paths of all files below a folder, as in a URL. @param {string} folder */
export const pathsIn = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)).replaceAll(sep, "/"))
    .sort();

/** Whether a file is one that the page reads, such as a lesson. @param {string} path */
export const isText = (path) => /\.(toml|md|txt|csv)$/.test(path);

/** All of the page's style sheets as one. @param {string} built */
export function styles(built) {
  const links = [...readFileSync(join(built, "index.html"), "utf8").matchAll(STYLE_LINK)];
  const contents = links.map((link) => `@import "${link[1]}";`).join("");
  const stdin = { contents, loader: /** @type {const} */ ("css"), resolveDir: built };
  return buildSync({ ...BUNDLED, stdin, write: false }).outputFiles[0].text;
}

/**
 * wasm-bindgen's scripts name their module's file, which a user's bundler would go looking for.
 * @type {import("esbuild").Plugin}
 */
const withoutAddresses = {
  name: "without addresses",
  setup: (bundler) =>
    bundler.onLoad({ filter: /[/\\](page|engine|sheets)\.js$/ }, ({ path }) => ({
      contents: readFileSync(path, "utf8").replaceAll("import.meta.url", "undefined"),
    })),
};

/**
 * The plugins that put `packed.js` in the place of `assets.js`, and write the modules that it reads.
 * @param {string} built @returns {Promise<import("esbuild").Plugin[]>}
 */
export async function packing(built) {
  const entryPoints = [join(built, "worker.js")];
  const worker = await build({
    ...BUNDLED,
    entryPoints,
    format: "iife",
    plugins: [withoutAddresses],
    write: false,
  });
  const read = (/** @type {string[]} */ paths) =>
    Object.fromEntries(paths.map((path) => [path, readFileSync(join(built, path))]));
  const groups = {
    code: {
      ...read(["page_bg.wasm", "engine_bg.wasm"]),
      "worker.js": worker.outputFiles[0].text,
      "style.css": styles(built),
    },
    sheets: read(["sheets_bg.wasm"]),
    texts: read(pathsIn(built).filter(isText)),
  };
  const modules = new Map(
    Object.entries(groups).map(([name, files]) => [
      name,
      Object.entries(files).map(([path, contents]) => [
        path,
        gzipSync(contents, { level: 9 }).toString("base64"),
      ]),
    ]),
  );
  /** @param {import("esbuild").PluginBuild} bundler */
  const setup = (bundler) => {
    bundler.onResolve({ filter: /^\.\/assets\.js$/ }, () => ({ path: join(built, "packed.js") }));
    bundler.onResolve({ filter: /^packed:/ }, ({ path }) => ({
      path: path.split(":")[1],
      namespace: "packed",
    }));
    bundler.onLoad({ filter: /./, namespace: "packed" }, ({ path }) => ({
      contents: `export default ${JSON.stringify(Object.fromEntries(modules.get(path) ?? []))};`,
    }));
  };
  return [{ name: "packed", setup }, withoutAddresses];
}
