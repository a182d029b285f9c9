// Copies of the user's files. A `File` only points at the disk, and the browser refuses to read it once it has changed.

/** A piece is copied between two turns of the event loop, so it is small enough not to stall the page. */
const PIECE_BYTES = 1 << 23;

/** @type {WeakMap<Blob, Promise<Blob>>} */
const begun = new WeakMap();
/** @type {WeakMap<Blob, Blob>} */
const finished = new WeakMap();

/** @param {Blob} file */
async function copy(file) {
  const pieces = [];
  for (let start = 0; start < file.size; start += PIECE_BYTES)
    pieces.push(new Blob([await file.slice(start, start + PIECE_BYTES).arrayBuffer()]));
  const whole = new Blob(pieces);
  // A browser that had no room for the copy says so only when it is read.
  await whole.slice(-1).arrayBuffer();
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
