// The opening example's first view, which the build writes into index.html. It shows while the
// page's WebAssembly is on its way, and gives way to the live page in one move.

/** The live page has something to show: a view, a dialog or a failure. */
const LIVE = "main > :not(.starting), dialog, [role=alert]";

/**
 * Shows it, unless the page may open something else: an address can name a link or a lesson, and an
 * entry of the tab's history remembers saved work.
 */
export function showFirstView() {
  const view = document.querySelector(".first-view");
  if (location.search || location.hash || history.state) return void view?.remove();
  view?.removeAttribute("hidden");
  return view;
}

/**
 * Mounting the live page has emptied the body. This puts the first view back, to cover it while it
 * starts.
 * @param {Element | null | undefined} view
 */
export function keepUntilLive(view) {
  if (!view) return;
  document.body.append(view);
  // The live header is not covered. A click in it may ask for another tab.
  addEventListener("click", ({ target }) => {
    if (!view.contains(/** @type {Node} */ (target))) view.remove();
  });
  const observer = new MutationObserver(() => {
    if (!document.querySelector(LIVE)) return;
    observer.disconnect();
    view.remove();
    // Rows that have been in sight all along must not fade in.
    for (const animation of document.getAnimations()) animation.cancel();
  });
  observer.observe(document.body, { childList: true, subtree: true });
}
