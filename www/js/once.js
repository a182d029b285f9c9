/**
 * Makes a task run once however often it is asked for. After a failure it is tried again.
 * @template T @param {() => Promise<T>} task
 */
export function once(task) {
  /** @type {Promise<T> | undefined} */
  let result;
  return () =>
    (result ??= task().catch((error) => {
      result = undefined;
      throw error;
    }));
}
