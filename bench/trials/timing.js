// What all trials share.

/** @typedef {{ times: Record<string, number>, results: string[] }} Measured */

/** @returns {Promise<typeof import("../../www/js/stagelab.js")>} */
export const stagelab = () => import(`${location.origin}/site/stagelab.js`);

/** A file that the benchmark has written. @param {string} path */
export async function fetched(path) {
  const response = await fetch(`/data/${path}`);
  if (!response.ok) throw new Error(`${path} is missing.`);
  return new Uint8Array(await response.arrayBuffer());
}

/**
 * Call it before any WebAssembly starts. It gives a way to read the megabytes of all modules'
 * memories.
 */
export function watchMemory() {
  /** @type {WebAssembly.Memory[]} */
  const memories = [];
  const { instantiate } = WebAssembly;
  /** @param {WebAssembly.Module} module @param {WebAssembly.Imports} imports */
  const watched = async (module, imports) => {
    const instance = await instantiate(module, imports);
    const exports = Object.values(instance.exports);
    memories.push(...exports.filter((exported) => exported instanceof WebAssembly.Memory));
    return instance;
  };
  Object.assign(WebAssembly, { instantiate: watched });
  return () => {
    if (memories.length === 0) throw new Error("No WebAssembly memory was seen.");
    return memories.reduce((sum, memory) => sum + memory.buffer.byteLength / 1e6, 0);
  };
}

/**
 * Adds the time that `work` takes to `times[name]`.
 * @template T @param {Record<string, number>} times @param {string} name @param {() => T} work
 */
export async function timed(times, name, work) {
  const start = performance.now();
  const result = await work();
  times[name] = (times[name] ?? 0) + performance.now() - start;
  return result;
}
