// What `assets.js` gives, from inside the script: for the element, which any bundler may move, and the one-file copy.
// The build writes the `packed:` modules. Each maps paths to gzip in base64.

/** @param {string} path */
export async function asset(path) {
  const { default: files } = await (path.startsWith("sheets")
    ? import("packed:sheets")
    : /\.(wasm|js|css)$/.test(path)
      ? import("packed:code")
      : import("packed:texts"));
  if (!Object.hasOwn(files, path)) throw new Error(`${path} is no file of Stagelab.`);
  const letters = atob(files[path]);
  const bytes = new Uint8Array(letters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = letters.charCodeAt(at);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
}

export const styles = async () => (await asset("style.css")).text();

/** @returns {Promise<() => Worker>} */
export async function workerMaker() {
  const url = URL.createObjectURL(
    new Blob([await (await asset("worker.js")).text()], { type: "text/javascript" }),
  );
  // A page from disk cannot start a module as a worker.
  return () => new Worker(url);
}
