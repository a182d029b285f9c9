// What the page's WebAssembly needs from JavaScript: its workers and the site's files.
// However many views are mounted, each module is downloaded and compiled once.

import { asset, workerFactory } from "./assets.js";
import { guardFigures } from "./figures.js";
import { catalogueOf, compile } from "./modules.js";
import { once } from "./once.js";
import instantiatePage, { addCatalogue, mount } from "./page.js";
import { ignoreRepeats } from "./repeats.js";

/**
 * @typedef {object} Embedding What an embedded view shows. `docs/embedding.md` explains each.
 * @property {string} [src]
 * @property {string} [text]
 * @property {number} [step]
 * @property {number} [beat]
 * @property {string} [objects]
 * @property {boolean} [autoplay]
 * @property {"light" | "dark"} [theme]
 * @typedef {(root: Element, site: string, options?: Embedding) => { close(): void }} Mount
 */

/** @param {string} name */
const compileModule = async (name) => compile(await asset(`${name}_bg.wasm`));
const engineModule = once(() => compileModule("engine"));
const sheetsModule = once(() => compileModule("sheets"));

/**
 * Sends a worker the engine. It also gets a port on which to ask for the workbook reader, since
 * whatever it posts in the ordinary way goes to the view.
 * @param {Worker} worker
 */
function connect(worker) {
  /** @param {() => Promise<WebAssembly.Module>} load */
  const send = (load) =>
    load()
      .then((module) => worker.postMessage({ module }))
      .catch((error) => worker.postMessage({ module: String(error) }));
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => send(sheetsModule);
  worker.postMessage({ hostPort: port2 }, [port2]);
  send(engineModule);
  return worker;
}

/** Gives a function that starts a worker. The first is started now, while the page still loads. */
async function prepareWorkers() {
  const newWorker = await workerFactory();
  const spare = [connect(newWorker())];
  // The view would never hear of an error that came before it listened.
  spare[0].addEventListener("error", () => spare.pop());
  return () => spare.pop() ?? connect(newWorker());
}

const loadPage = once(async () => instantiatePage({ module_or_path: await compileModule("page") }));

const load = once(async () => {
  const [startWorker, engine] = await Promise.all([prepareWorkers(), engineModule(), loadPage()]);
  addCatalogue(catalogueOf(engine));
  return startWorker;
});

/**
 * Resolves to a function that shows the whole app, or with options an embedded view.
 * @returns {Promise<Mount>}
 */
export async function prepare() {
  const startWorker = await load();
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
