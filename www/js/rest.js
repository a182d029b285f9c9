// The released site splits each WebAssembly module into what the first screen runs, and the rest (`tools/split.js`).
//
// The rest is fetched after the first screen. A call that gets to it sooner waits for it on the spot, so no behaviour
// depends on where the split falls. Where nothing is split, nothing here has any effect.

/** @type {URL | undefined} */
let address;
/** @type {WebAssembly.Module | undefined} */
let rest;

/** Never rejects, since the first call into the rest tries again. */
export async function fetchRest() {
  if (!address || rest) return;
  const compiled = await fetch(address)
    .then(compile)
    .catch(() => undefined);
  rest ??= compiled;
}

/** Compiles while it downloads, whichever type the server gives it. @param {Response} response */
export const compile = (response) =>
  WebAssembly.compileStreaming(
    new Response(response.body, { headers: { "content-type": "application/wasm" } }),
  );

/** @param {URL} url */
function compileNow(url) {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", url, false);
    // A page may wait for text only. In this encoding each byte is the low half of a letter.
    request.overrideMimeType("text/plain; charset=x-user-defined");
    request.send();
    const letters = request.responseText;
    const bytes = new Uint8Array(letters.length);
    for (let at = 0; at < bytes.length; at++) bytes[at] = letters.charCodeAt(at);
    return new WebAssembly.Module(bytes);
  } catch (cause) {
    const message =
      "A part of Stagelab could not be loaded. Check the connection, and reload the page.";
    dispatchEvent(new CustomEvent("stagelab-incomplete", { detail: message }));
    throw new Error(message, { cause });
  }
}

/**
 * The imports that stand in for the functions of the rest. Starting the rest replaces them all in their table.
 * @param {URL} url @param {() => Record<string, any>} first The exports of the first part.
 * @param {string} table The export that is the table.
 */
export function standIns(url, first, table) {
  address = url;
  const standIn =
    (/** @type {number} */ slot) =>
    (/** @type {unknown[]} */ ...values) => {
      new WebAssembly.Instance((rest ??= compileNow(url)), { primary: first() });
      return first()[table].get(slot)(...values);
    };
  return new Proxy({}, { get: (_, slot) => standIn(Number(slot)) });
}
