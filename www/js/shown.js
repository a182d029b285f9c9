/**
 * Resolves once a mounted view shows more than its note that it is starting.
 * @param {Element} root @returns {Promise<void>}
 */
export function whenShown(root) {
  return new Promise((resolve) => {
    const check = () => {
      if (!root.querySelector("div") || root.querySelector(".starting")) return;
      observer.disconnect();
      resolve();
    };
    const observer = new MutationObserver(check);
    observer.observe(root, { childList: true, subtree: true });
    check();
  });
}
