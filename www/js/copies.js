// Copies of the user's files. A `File` only points at the disk, and the browser refuses to read it
// once it has changed.

/** Each copy that has been begun, by its original. @type {WeakMap<Blob, Promise<Blob>>} */
const copying = new WeakMap();
/** Each copy that is complete. @type {WeakMap<Blob, Blob>} */
const copies = new WeakMap();

/** @param {Blob} file */
async function copy(file) {
  // Chromium lets a blob that is made of buffers grow to 500 MB only, and one from a stream to any
  // size. The transform keeps it from taking the file's own stream as a short cut to the disk.
  const bytes = await new Response(file.stream().pipeThrough(new TransformStream())).blob();
  copies.set(file, bytes);
  return bytes;
}

/** Rejects if the file cannot be read, or the browser has no room for it. @param {Blob} file */
export function makeCopy(file) {
  if (!copying.has(file)) copying.set(file, copy(file));
  return /** @type {Promise<Blob>} */ (copying.get(file));
}

/** The bytes to read at once. @param {Blob} file */
export const copyOrOriginal = (file) => copies.get(file) ?? file;

/** The bytes to store, after the wait for a copy that is being made. @param {Blob} file */
export const whenCopied = async (file) => (await copying.get(file)?.catch(() => file)) ?? file;
