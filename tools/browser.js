// A local web server and a headless Chromium, for the build, the browser tests, the benchmark and the screenshot.

import { createReadStream, existsSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, extname, join, normalize } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const root = fileURLToPath(new URL("..", import.meta.url));

/** @type {Record<string, string>} */
const TYPES = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".wasm": "application/wasm",
  ".svg": "image/svg+xml",
};
const BROWSERS = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

/**
 * Serves folders under path prefixes, on a free port of this machine. Like a plain static host, it allows other origins
 * and says nothing of caching. `sent` lists the files that it has served.
 * @param {Record<string, string>} folders
 */
export async function serve(folders) {
  /** @type {{ file: string, time: number }[]} */
  const sent = [];
  const server = createServer((request, response) => {
    const [, prefix = "", ...rest] = normalize(
      decodeURIComponent(new URL(request.url ?? "", "http://localhost").pathname),
    ).split(/[/\\]/);
    const file =
      prefix in folders ? join(folders[prefix], ...rest, rest.at(-1) ? "" : "index.html") : "";
    if (!statSync(file, { throwIfNoEntry: false })?.isFile())
      return void response.writeHead(404).end();
    sent.push({ file, time: Date.now() });
    const headers = {
      "content-type": TYPES[extname(file)] ?? "text/plain",
      "access-control-allow-origin": "*",
    };
    createReadStream(file).pipe(response.writeHead(200, headers));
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
export const find = (names) =>
  (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .find((path) => existsSync(path));

/** Starts the browser that `CHROMIUM` names, or else the first on the `PATH`. @param {string[]} flags */
export function launch(flags = []) {
  const executablePath = process.env.CHROMIUM ?? find(BROWSERS);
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
