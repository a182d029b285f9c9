// The page's engine. It works in slices, so that a message such as Cancel gets in between.

import * as engine from "./engine.js";
import { breathe, exportTable } from "./exporting.js";
import { once } from "./once.js";
import { fetchRest } from "./rest.js";
import * as sheets from "./sheets.js";

const SLICE_MILLISECONDS = 50;

/** The line to `host.js`, which comes with the first message. @type {MessagePort} */
let line;
/** @type {Promise<engine.Desk>} */
let ready;
let isDue = false;

/** @param {unknown} error */
function crash(error) {
  // A module that runs out of memory traps, and the browser's word for that would tell the user nothing.
  const cause = error instanceof Error ? error.message : String(error);
  postMessage({ crash: error instanceof WebAssembly.RuntimeError ? "" : cause });
  close();
}

/** Takes the module that is awaited, or why there is none. @type {(module: WebAssembly.Module | string) => void} */
let deliver;

/** @returns {Promise<WebAssembly.Module>} */
function nextModule() {
  return new Promise((resolve, reject) => {
    deliver = (module) =>
      typeof module === "string" ? reject(new Error(module)) : resolve(module);
  });
}

const loadSheets = once(async () => {
  line.postMessage(null);
  await sheets.default({ module_or_path: await nextModule() });
  engine.useSheets(sheets);
  return sheets;
});

/** @param {boolean} isRestDue */
async function start(isRestDue) {
  const [module] = await Promise.all([nextModule(), isRestDue && fetchRest()]);
  await engine.default({ module_or_path: module });
  return new engine.Desk();
}

/** A worker that is killed sends no word, but its lock comes free. */
const showLife = once(async () => {
  const life = crypto.randomUUID?.();
  const holding = navigator.locks?.request(life, () => new Promise(() => postMessage({ life })));
  // Where there are no locks, as on a site without HTTPS, the page still hears that the worker has started.
  await holding?.catch(() => {});
  postMessage({ life: "" });
});

/** Tasks run in order, each followed by a slice of work. @param {(desk: engine.Desk) => unknown} task */
function serve(task) {
  ready = ready.then(async (desk) => {
    task(desk);
    let isBusy = desk.work(SLICE_MILLISECONDS, (/** @type {Uint8Array} */ reply) =>
      postMessage(reply),
    );
    if (engine.wantedSheets()) {
      // Without the module, the engine says what is missing when it gets to that file again.
      desk.resume(await loadSheets().then(Boolean, () => false));
      isBusy = true;
    }
    if (isBusy && !isDue) {
      isDue = true;
      breathe().then(() => serve(() => (isDue = false)));
    }
    return desk;
  });
  ready.catch(crash);
}

/** @param {engine.Desk} desk @param {{ table: string, format: import("./exporting.js").Format }} order */
function write(desk, { table, format }) {
  const before = [desk.revision(), desk.cancellations].join();
  const between = (/** @type {number} */ fraction) => {
    if ([desk.revision(), desk.cancellations].join() !== before)
      throw new Error("It was cancelled, or the table has changed.");
    postMessage({ writing: fraction, table });
  };
  exportTable(desk, table, format, loadSheets, between).then(
    (written) => postMessage({ written, table, format }),
    (error) => postMessage({ unwritten: error.message }),
  );
}

onmessage = ({ data }) => {
  if (data.line) {
    line = data.line;
    ready = start(data.isRestDue);
    // The page may not be listening yet. It hears of a failure with its first message.
    return void ready.catch(() => {});
  }
  if (data.module) return deliver(data.module);
  if (data.isRestDue) return fetchRest();
  showLife();
  if (data instanceof Uint8Array) serve((desk) => desk.receive(data));
  else serve((desk) => (data instanceof Map ? desk.setFiles(data) : write(desk, data)));
};

onmessageerror = () => crash("The browser did not pass a message on to the engine.");
