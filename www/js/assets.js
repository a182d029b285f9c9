// Where the page gets its files: WebAssembly modules, lessons, styles and the worker's script.
//
// This version is for what Trunk builds, where each file lies beside the scripts. When the scripts
// are bundled, `assets-released.js` or `assets-packed.js` takes its place.

import { download } from "./download.js";

/** @param {string} path */
export const asset = (path) => download(new URL(path, import.meta.url));

/** @param {string} path */
const textOf = async (path) => (await asset(path)).text();

/** The text of the page's style sheets. */
export async function styles() {
  const page = new DOMParser().parseFromString(await textOf("index.html"), "text/html");
  const links = [...page.querySelectorAll("link[rel=stylesheet]")];
  const sheets = await Promise.all(links.map((link) => textOf(String(link.getAttribute("href")))));
  return sheets.join("\n");
}

/** @returns {Promise<() => Worker>} */
export async function workerFactory() {
  const url = new URL("worker.js", import.meta.url);
  if (url.origin === location.origin) return () => new Worker(url, { type: "module" });

  // A worker's first script must be of the page's origin, but may import from another.
  const importer = new Blob([`import ${JSON.stringify(url)};`], { type: "text/javascript" });
  const importerUrl = URL.createObjectURL(importer);
  return () => new Worker(importerUrl, { type: "module" });
}
