// Copies of the user's files. A `File` only points at the disk, and the browser refuses to read it once it has changed.

/** @type {WeakMap<Blob, Promise<Blob>>} */
const begun = new WeakMap();
/** @type {WeakMap<Blob, Blob>} */
const finished = new WeakMap();

/** @param {Blob} file */
async function copy(file) {
  // Chromium lets a blob that is made of buffers grow to 500 MB only, and one from a stream to any size. The
  // transform keeps it from taking the file's own stream as a short cut to the disk.
  const whole = await new Response(file.stream().pipeThrough(new TransformStream())).blob();
  finished.set(file, whole);
  return whole;
}

/** Rejects if the file cannot be read, or the browser has no room for it. @param {Blob} file */
export function makeCopy(file) {
  if (!begun.has(file)) begun.set(file, copy(file));
  return /** @type {Promise<Blob>} */ (begun.get(file));
}

/** The bytes to read at once. @param {Blob} file */
export const copyOrOriginal = (file) => finished.get(file) ?? file;

/** The bytes to store, after the wait for a copy that is being made. @param {Blob} file */
export const whenCopied = async (file) => (await begun.get(file)?.catch(() => file)) ?? file;
