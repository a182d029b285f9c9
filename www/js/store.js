// The user's experiments, saved in IndexedDB.
//
// The object store `saves` has each experiment's text, and `files` its data files, under the keys
// `[id, name]`. What the browser refuses to store stays in memory until the tab closes.
//
// Two tabs may have one experiment open. Each save has a revision, and a tab remembers the revision
// that it last saw. If the stored one differs, another tab has overtaken it. The tab then saves its
// own changes as a copy, a fork, so that neither tab's work is lost.

import { whenCopied } from "./copies.js";
import { once } from "./once.js";

/**
 * @typedef {object} Save
 * @property {string} id
 * @property {string} title
 * @property {string} head The experiment without its files' bytes.
 * @property {number} modified
 * @property {string} revision Changes with its contents, so that a tab notices another's save.
 * @typedef {Map<string, Blob>} Files
 */

/** An open database answers at once. One that another tab blocks never does. */
const PATIENCE_MILLISECONDS = 4000;

/**
 * The experiments that the browser has refused.
 * @type {Map<string, { save: Save, files: Files }>}
 */
const unsaved = new Map();
/**
 * What this tab last saw in the database.
 * @type {Map<string, { revision: string, files: Files }>}
 */
const lastSeen = new Map();
/** The id of the copy in which an overtaken experiment went on. @type {Map<string, string>} */
const forks = new Map();
/** Resolves when all calls so far are done. @type {Promise<unknown>} */
let queue = Promise.resolve();
let unwrittenChanges = 0;

/** Tells the other tabs the id of a save that has changed or gone, so they stop saying "Saved". */
const otherTabs = once(async () => {
  const channel = new BroadcastChannel("stagelab-saves");
  channel.onmessage = ({ data }) =>
    dispatchEvent(new CustomEvent("stagelab-overtaken", { detail: data }));
  return channel;
});

/** Without this, a browser that is short of space may clear the saves. */
const askToPersist = once(async () => navigator.storage?.persist().catch(() => false));

export const isPersistent = async () => Boolean(await navigator.storage?.persisted());

export const newId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

/** A copy's id begins with its original's, so that its lesson is still known. @param {string} id */
const idOfCopy = (id) => `${id.split("~")[0]}~${newId()}`;

/** The keys of an experiment's files. @param {string} id */
const fileKeysOf = (id) => IDBKeyRange.bound([id], [id, []]);

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @returns {Promise<IDBDatabase>} */
function openDatabase() {
  const request = indexedDB.open("stagelab", 1);
  request.onupgradeneeded = () => {
    request.result.createObjectStore("saves");
    request.result.createObjectStore("files");
  };
  const timeout = new Promise((_, reject) => {
    setTimeout(reject, PATIENCE_MILLISECONDS, new DOMException("", "TimeoutError"));
  });
  return Promise.race([resultOf(request), timeout]);
}

/**
 * Resolves to the result of `work` once its transaction is committed.
 * @template T @param {IDBTransactionMode} mode
 * @param {(saves: IDBObjectStore, files: IDBObjectStore) => Promise<T>} work
 */
async function transact(mode, work) {
  const database = await openDatabase();
  try {
    const transaction = database.transaction(["saves", "files"], mode);
    const committed = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const working = work(transaction.objectStore("saves"), transaction.objectStore("files"));
    const [result] = await Promise.all([working, committed]);
    return result;
  } finally {
    database.close();
  }
}

/**
 * Runs a task after all earlier ones, even those that fail.
 * @template T
 * @param {() => Promise<T>} task
 */
function enqueue(task) {
  const result = queue.then(task);
  queue = result.catch(() => {});
  return result;
}

/**
 * Writes an experiment's text, and deletes the files that it no longer has. Resolves to the save
 * and to the files that are stored already, or to nothing if there was nothing to write.
 * @param {string} id @param {string | undefined} title @param {string} head
 * @param {Files} files @param {boolean} isChanged
 */
function writeHead(id, title, head, files, isChanged) {
  return transact("readwrite", async (saves, fileStore) => {
    /** @type {Save | undefined} */
    const old = await resultOf(saves.get(id));
    const isOvertaken = old?.revision !== lastSeen.get(id)?.revision;
    if (isOvertaken && !isChanged) return undefined;
    const save = {
      id: isOvertaken && old ? idOfCopy(id) : id,
      title: title ?? old?.title ?? "",
      head,
      modified: Date.now(),
      revision: isChanged || !old ? newId() : old.revision,
    };
    saves.put(save, save.id);

    // After another tab's change, no stored file is known to be this tab's.
    const storedFiles = new Map(isOvertaken ? [] : lastSeen.get(id)?.files);
    for (const [name, file] of storedFiles) {
      if (files.get(name) === file) continue;
      fileStore.delete([id, name]);
      storedFiles.delete(name);
    }
    return { save, storedFiles };
  });
}

/**
 * @param {string} id @param {string | undefined} title @param {string} head
 * @param {Files} files @param {boolean} isChanged
 */
async function write(id, title, head, files, isChanged) {
  const channel = await otherTabs();
  const written = await writeHead(id, title, head, files, isChanged);
  if (!written) return undefined;
  const { save, storedFiles } = written;
  lastSeen.set(save.id, { revision: save.revision, files: storedFiles });
  if (save.id !== id) forks.set(id, save.id);
  if (isChanged) channel.postMessage(save.id);

  // Each file has a transaction of its own, so that one that does not fit costs nothing else.
  for (const [name, file] of [...files]) {
    if (storedFiles.has(name)) continue;
    const bytes = await whenCopied(file);
    await transact("readwrite", (_, store) => resultOf(store.put(bytes, [save.id, name])));
    storedFiles.set(name, file);
  }
  return save.id;
}

/**
 * Resolves to the id that the experiment is saved under. If another tab has overtaken this one,
 * that is the id of a copy, or nothing if this tab has no change to keep.
 * @param {string} id
 * @param {string | undefined} title Without one, the save keeps the title that it has.
 * @param {string} head @param {Files} files
 * @param {boolean} isChanged Whether more has changed than where the user is in the experiment.
 */
export function save(id, title, head, files, isChanged) {
  // Some browsers ask the user, so this waits until there is work to lose.
  if (isChanged) askToPersist();
  unwrittenChanges += Number(isChanged);
  return enqueue(async () => {
    while (forks.has(id)) id = /** @type {string} */ (forks.get(id));
    try {
      const savedId = await write(id, title, head, files, isChanged || unsaved.has(id));
      unsaved.delete(id);
      return savedId;
    } catch (error) {
      // The text may have been written as a copy before a file was refused.
      id = forks.get(id) ?? id;
      const save = { id, title: title ?? "", head, modified: Date.now(), revision: "" };
      unsaved.set(id, { save, files });
      throw error;
    } finally {
      unwrittenChanges -= Number(isChanged);
    }
  });
}

/** @param {number | undefined} time */
const dateText = (time) =>
  time ? new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" }) : "";

/** Each experiment's id, title and date, the newest first. A damaged one is listed too. */
export function list() {
  return enqueue(async () => {
    const [ids, stored] = await transact("readonly", (saves) =>
      Promise.all([resultOf(saves.getAllKeys()), resultOf(saves.getAll())]),
    ).catch(() => [[], []]);
    /** @type {Map<string, Partial<Save> | undefined>} */
    const saves = new Map(ids.map((id, index) => [String(id), stored[index]]));
    for (const [id, { save }] of unsaved) saves.set(id, save);
    return [...saves]
      .sort(([, left], [, right]) => (right?.modified ?? 0) - (left?.modified ?? 0))
      .map(([id, save]) => [id, String(save?.title ?? ""), dateText(save?.modified)]);
  });
}

/**
 * Resolves to an experiment's head and files.
 * @param {string} id
 * @param {boolean} isOpening False if the tab only downloads the experiment, and will not save it.
 * @returns {Promise<[string, Files]>}
 */
export function load(id, isOpening) {
  return enqueue(async () => {
    const inMemory = unsaved.get(id);
    if (inMemory) return [inMemory.save.head, new Map(inMemory.files)];
    const [save, keys, blobs] = await transact("readonly", (saves, files) =>
      Promise.all([
        resultOf(saves.get(id)),
        resultOf(files.getAllKeys(fileKeysOf(id))),
        resultOf(files.getAll(fileKeysOf(id))),
      ]),
    );
    if (save === undefined) {
      if (isOpening) lastSeen.delete(id);
      throw new DOMException(id, "NotFoundError");
    }

    /** @type {Files} */
    const files = new Map();
    for (const [index, key] of keys.entries()) {
      const [, name] = /** @type {string[]} */ (key);
      if (blobs[index] instanceof Blob) files.set(name, blobs[index]);
    }
    if (isOpening) {
      lastSeen.set(id, { revision: save?.revision, files: new Map(files) });
      forks.delete(id);
    }
    // A damaged save is given as it is, so that the user can still download it.
    return [typeof save?.head === "string" ? save.head : JSON.stringify(save), files];
  });
}

/** @param {string} id */
export function remove(id) {
  return enqueue(async () => {
    unsaved.delete(id);
    await transact("readwrite", async (saves, files) => {
      saves.delete(id);
      files.delete(fileKeysOf(id));
    });
    (await otherTabs()).postMessage(id);
  });
}

// The browser asks before it closes a tab that would lose work.
addEventListener("beforeunload", (event) => {
  if (unsaved.size > 0 || unwrittenChanges > 0) event.preventDefault();
});
