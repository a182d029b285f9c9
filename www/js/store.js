// The user's experiments in IndexedDB. What the browser will not store is kept in memory until the tab closes.

import { whenCopied } from "./copies.js";
import { once } from "./once.js";

/**
 * @typedef {object} Save
 * @property {string} id
 * @property {string} title
 * @property {string} head The experiment without its files' bytes.
 * @property {number} modified
 * @property {string} revision Changes with its contents, so that a tab notices another's save.
 * @typedef {{ save: Save, files: Map<string, Blob> }} Whole
 */

/** An open database answers at once. One that another tab blocks never does. */
const PATIENCE_MILLISECONDS = 4000;

/** @type {Map<string, Whole>} */
const unsaved = new Map();
/** Each experiment's revision and files as this tab last saw them in the database. @type {Map<string, { revision: string, files: Map<string, Blob> }>} */
const known = new Map();
/** Where an experiment went on after another tab had changed it. @type {Map<string, string>} */
const forks = new Map();
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
/** How many changes have yet to be written. */
let pending = 0;

/** Tells the other tabs which save has changed or gone, so that they stop saying that theirs is saved. */
const otherTabs = once(async () => {
  const channel = new BroadcastChannel("stagelab-saves");
  channel.onmessage = ({ data }) =>
    dispatchEvent(new CustomEvent("stagelab-overtaken", { detail: data }));
  return channel;
});

/** Without this, a browser that is short of space may clear the saves. It is asked once there is work to lose. */
const askToPersist = once(async () => navigator.storage?.persist().catch(() => false));

export const isPersistent = async () => Boolean(await navigator.storage?.persisted());

export const newId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const result = (request) =>
  new Promise((resolve, reject) =>
    Object.assign(request, {
      onsuccess: () => resolve(request.result),
      onerror: () => reject(request.error),
    }),
  );

/** @template T @param {IDBTransactionMode} mode @param {(saves: IDBObjectStore, files: IDBObjectStore) => Promise<T>} work */
async function transact(mode, work) {
  const opening = indexedDB.open("stagelab", 1);
  opening.onupgradeneeded = () =>
    ["saves", "files"].forEach((name) => opening.result.createObjectStore(name));
  const blocked = new Promise((_, reject) =>
    setTimeout(reject, PATIENCE_MILLISECONDS, new Error("The storage does not answer.")),
  );
  /** @type {IDBDatabase} */
  const database = await Promise.race([result(opening), blocked]);
  try {
    const transaction = database.transaction(["saves", "files"], mode);
    const done = new Promise((resolve, reject) =>
      Object.assign(transaction, { oncomplete: resolve, onabort: () => reject(transaction.error) }),
    );
    return (
      await Promise.all([
        work(transaction.objectStore("saves"), transaction.objectStore("files")),
        done,
      ])
    )[0];
  } finally {
    database.close();
  }
}

/** @template T @param {() => Promise<T>} task */
function inTurn(task) {
  const done = queue.then(task);
  queue = done.catch(() => {});
  return done;
}

/** @param {string} id */
const filesOf = (id) => IDBKeyRange.bound([id], [id, []]);

/** A copy's id begins with its original's, so that an attempt at a lesson stays one. @param {string} id */
const idOfCopy = (id) => `${id.split("~")[0]}~${newId()}`;

/**
 * @param {string} id @param {string | undefined} title @param {string} head @param {Map<string, Blob>} files
 * @param {boolean} isChanged
 */
async function write(id, title, head, files, isChanged) {
  const channel = await otherTabs();
  const stored = await transact("readwrite", async (saves, fileStore) => {
    /** @type {Save | undefined} */
    const old = await result(saves.get(id));
    const isOvertaken = old?.revision !== known.get(id)?.revision;
    if (isOvertaken && !isChanged) return undefined;
    const save = {
      id: isOvertaken && old ? idOfCopy(id) : id,
      title: title ?? old?.title ?? "",
      head,
      modified: Date.now(),
      revision: isChanged || !old ? newId() : old.revision,
    };
    saves.put(save, save.id);
    const kept = new Map(isOvertaken ? [] : known.get(id)?.files);
    for (const [name] of [...kept].filter(([name, file]) => files.get(name) !== file)) {
      fileStore.delete([id, name]);
      kept.delete(name);
    }
    return { save, files: kept };
  });
  if (!stored) return undefined;
  known.set(stored.save.id, { revision: stored.save.revision, files: stored.files });
  if (stored.save.id !== id) forks.set(id, stored.save.id);
  if (isChanged) channel.postMessage(stored.save.id);
  // Each file goes by itself, so that one that does not fit costs nothing else.
  for (const [name, file] of [...files].filter(([name]) => !stored.files.has(name))) {
    const bytes = await whenCopied(file);
    await transact("readwrite", (_, store) => result(store.put(bytes, [stored.save.id, name])));
    stored.files.set(name, file);
  }
  return stored.save.id;
}

/**
 * Resolves to the id that it is saved under. If another tab has changed the save meanwhile, that is a copy's id, or
 * nothing where this tab has no change to keep.
 * @param {string} id @param {string | undefined} title Without one, it keeps the one that it has.
 * @param {string} head @param {Map<string, Blob>} files
 * @param {boolean} isChanged Whether more than the user's place has changed.
 */
export function save(id, title, head, files, isChanged) {
  if (isChanged) askToPersist();
  pending += Number(isChanged);
  return inTurn(async () => {
    while (forks.has(id)) id = /** @type {string} */ (forks.get(id));
    try {
      const saved = await write(id, title, head, files, isChanged || unsaved.has(id));
      unsaved.delete(id);
      return saved;
    } catch (error) {
      // It may have become a copy on the way.
      id = forks.get(id) ?? id;
      unsaved.set(id, {
        save: { id, title: title ?? "", head, modified: Date.now(), revision: "" },
        files,
      });
      const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
      throw isFull
        ? "The browser's storage is full"
        : "The browser does not let this page store anything";
    } finally {
      pending -= Number(isChanged);
    }
  });
}

/** Each experiment's id, title and date, the newest first. A damaged one is listed too. */
export function list() {
  return inTurn(async () => {
    const stored = await transact("readonly", (saves) =>
      Promise.all([result(saves.getAllKeys()), result(saves.getAll())]),
    ).catch(() => [[], []]);
    const saves = new Map([
      ...stored[0].map((id, at) => /** @type {const} */ ([String(id), stored[1][at]])),
      ...[...unsaved].map(([id, own]) => /** @type {const} */ ([id, own.save])),
    ]);
    return [...saves]
      .sort((left, right) => (right[1]?.modified ?? 0) - (left[1]?.modified ?? 0))
      .map(([id, own]) => [
        id,
        String(own?.title ?? ""),
        own?.modified
          ? new Date(own.modified).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })
          : "",
      ]);
  });
}

/**
 * Resolves to an experiment's head and files.
 * @param {string} id @param {boolean} goesOn Whether this tab goes on from them. One that only downloads them does not.
 * @returns {Promise<[string, Map<string, Blob>]>}
 */
export function load(id, goesOn) {
  return inTurn(async () => {
    const kept = unsaved.get(id);
    if (kept) return [kept.save.head, new Map(kept.files)];
    const [own, keys, blobs] = await transact("readonly", (saves, files) =>
      Promise.all([
        result(saves.get(id)),
        result(files.getAllKeys(filesOf(id))),
        result(files.getAll(filesOf(id))),
      ]),
    );
    if (own === undefined) {
      if (goesOn) known.delete(id);
      throw new Error("It is no longer there.");
    }
    const files = new Map(
      keys.flatMap((key, at) =>
        blobs[at] instanceof Blob ? [[/** @type {string[]} */ (key)[1], blobs[at]]] : [],
      ),
    );
    if (goesOn) {
      known.set(id, { revision: own?.revision, files: new Map(files) });
      forks.delete(id);
    }
    return [typeof own?.head === "string" ? own.head : JSON.stringify(own), files];
  });
}

/** @param {string} id */
export function remove(id) {
  return inTurn(async () => {
    unsaved.delete(id);
    await transact(
      "readwrite",
      async (saves, files) => void (saves.delete(id), files.delete(filesOf(id))),
    );
    (await otherTabs()).postMessage(id);
  });
}

addEventListener("beforeunload", (event) => {
  if (unsaved.size > 0 || pending > 0) event.preventDefault();
});
