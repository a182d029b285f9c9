/** Calls back once a mounted view shows more than that it is starting. @param {Element} root @param {() => void} then */
export function whenShown(root, then) {
  const look = () => {
    if (!root.querySelector("div") || root.querySelector(".starting")) return;
    observer.disconnect();
    then();
  };
  const observer = new MutationObserver(look);
  observer.observe(root, { childList: true, subtree: true });
  look();
}
