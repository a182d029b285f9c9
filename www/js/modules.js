// What every loader of Stagelab's WebAssembly modules needs.

/** Compiles while it downloads, whichever type the server gives it. @param {Response} response */
export function compile(response) {
  const headers = { "content-type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(response.body, { headers }));
}

/**
 * The messages of the library. The page and the engine both word them, but so that they are
 * downloaded once, only the engine's file has them. A custom section needs no running module.
 * @param {WebAssembly.Module} engine
 */
export function catalogueOf(engine) {
  const [section] = WebAssembly.Module.customSections(engine, "messages");
  return new TextDecoder().decode(section);
}
