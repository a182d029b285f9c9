// What the page's WebAssembly needs from JavaScript: its workers and the site's files.
// However many views are mounted, each module is downloaded and compiled once.

import { asset, workerMaker } from "./assets.js";
import { guardFigures } from "./figures.js";
import { once } from "./once.js";
import startPage, { mount } from "./page.js";
import { ignoreRepeats } from "./repeats.js";
import { compile, fetchRest } from "./rest.js";

export { styles } from "./assets.js";

/**
 * @typedef {{ src?: string, text?: string, step?: number, beat?: number, objects?: string, autoplay?: boolean,
 *   theme?: "light" | "dark" }} Embedding
 */

/** @param {string} name */
const compiler = (name) => once(async () => compile(await asset(`${name}_bg.wasm`)));
const modules = { engine: compiler("engine"), sheets: compiler("sheets") };

let isRestDue = false;
/** @type {Worker | undefined} */
let latest;

/** Loads what the first screen does not need, here and in the worker. */
export function loadRest() {
  isRestDue = true;
  latest?.postMessage({ isRestDue });
  return fetchRest();
}

/** Sends a worker the engine, and a line on which to ask for `sheets` without the view hearing it. @param {Worker} worker */
function connect(worker) {
  const send = (/** @type {keyof typeof modules} */ name) =>
    modules[name]()
      .then((module) => worker.postMessage({ module }))
      .catch((error) => worker.postMessage({ module: String(error) }));
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => send("sheets");
  worker.postMessage({ line: port2, isRestDue }, [port2]);
  send("engine");
  return (latest = worker);
}

const start = once(async () => {
  const code = Promise.all([
    compiler("page")().then((page) => startPage({ module_or_path: page })),
    modules.engine(),
  ]);
  const [startWorker] = await Promise.all([warmWorkers(), code]);
  return startWorker;
});

/** Starts the first worker ahead of need, while the page's own code is still on its way. */
async function warmWorkers() {
  const make = await workerMaker();
  const waiting = [connect(make())];
  waiting[0].addEventListener("error", () => waiting.pop());
  return () => waiting.pop() ?? connect(make());
}

/**
 * Resolves to a function that shows the whole app, or with options an embedded view.
 * @returns {Promise<(root: Element, site: string, options?: Embedding) => { close(): void }>}
 */
export async function prepare() {
  const startWorker = await start();
  const read = async (/** @type {string} */ path) => (await asset(path)).blob();
  return (root, site, options) => {
    ignoreRepeats(root);
    const stopGuarding = guardFigures(root);
    const view = mount(root, { startWorker, read, site }, options);
    return {
      close() {
        stopGuarding();
        view.close();
      },
    };
  };
}
