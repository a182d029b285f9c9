// The site's own files, from the server. Where there is none, the build puts `packed.js` in this module's place.

/** @param {string} path */
export async function asset(path) {
  const response = await fetch(new URL(path, import.meta.url));
  if (!response.ok) throw new Error(`${path} could not be loaded (status ${response.status}).`);
  return response;
}

/** The text of the page's style sheets. */
export async function styles() {
  const page = new DOMParser().parseFromString(
    await (await asset("index.html")).text(),
    "text/html",
  );
  const paths = [...page.querySelectorAll("link[rel=stylesheet]")].map((link) =>
    String(link.getAttribute("href")),
  );
  return (await Promise.all(paths.map(async (path) => (await asset(path)).text()))).join("\n");
}

/** @returns {Promise<() => Worker>} */
export async function workerMaker() {
  const url = new URL("worker.js", import.meta.url);
  // A worker's first script must be of the page's own origin.
  const own =
    url.origin === location.origin
      ? url
      : URL.createObjectURL(
          new Blob([`import ${JSON.stringify(url)};`], { type: "text/javascript" }),
        );
  return () => new Worker(own, { type: "module" });
}
