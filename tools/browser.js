// A local web server and a headless Chromium, for the tests, the benchmark and the screenshot.

import { createReadStream, existsSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, extname, join, normalize } from "node:path";
import { chromium } from "playwright-core";

export { root } from "./root.js";

/** @type {Record<string, string>} */
const CONTENT_TYPES = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".json": "application/json",
  ".wasm": "application/wasm",
  ".svg": "image/svg+xml",
};
const CHROMIUM_NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

/**
 * The file that an address names, if any.
 * @param {Record<string, string>} folders
 * @param {string} url
 */
function fileAt(folders, url) {
  const path = normalize(decodeURIComponent(new URL(url, "http://localhost").pathname));
  const [, prefix = "", ...rest] = path.split(/[/\\]/);
  if (!Object.hasOwn(folders, prefix)) return undefined;
  const file = join(folders[prefix], ...rest, rest.at(-1) ? "" : "index.html");
  return statSync(file, { throwIfNoEntry: false })?.isFile() ? file : undefined;
}

/**
 * Serves folders on a free port of this machine. Like a plain static host, it allows other origins
 * and says nothing of caching. `sent` lists the files that it has sent.
 * @param {Record<string, string>} folders By the first part of their path. They may change later.
 */
export async function serve(folders) {
  /** @type {{ file: string, time: number }[]} */
  const sent = [];
  const server = createServer((request, response) => {
    const file = fileAt(folders, request.url ?? "");
    if (!file) return void response.writeHead(404).end();
    response.writeHead(200, {
      "content-type": CONTENT_TYPES[extname(file)] ?? "text/plain",
      "access-control-allow-origin": "*",
    });
    if (request.method === "HEAD") return void response.end();
    sent.push({ file, time: Date.now() });
    createReadStream(file).pipe(response);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", () => resolve(undefined)));
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return {
    url: `http://127.0.0.1:${port}`,
    sent,
    close: () => server.close().closeAllConnections(),
  };
}

/** The first of these programs on the `PATH`. @param {string[]} names */
export function find(names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const paths = folders.flatMap((folder) => names.map((name) => join(folder, name)));
  return paths.find((path) => existsSync(path));
}

/** Starts the browser that `CHROMIUM` names, or the first on the `PATH`. @param {string[]} flags */
export function launch(flags = []) {
  const executablePath = process.env.CHROMIUM ?? find(CHROMIUM_NAMES);
  const args = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    ...flags,
  ];
  return chromium.launch({ executablePath, args, channel: executablePath ? undefined : "chrome" });
}
