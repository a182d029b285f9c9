// A figure that is cut off reads as another: 90000 as 9000. Wherever the edge of a table, of the
// canvas or of the window runs through one, this marks it, and the style sheet shows an ellipsis in
// its place.

const FIGURE = ".figure";

/**
 * Which of its ends is out of sight, if only a part of it shows.
 * @param {IntersectionObserverEntry} entry
 */
function cutEnd({ isIntersecting, boundingClientRect: whole, intersectionRect: shown }) {
  if (!isIntersecting) return undefined;
  if (whole.right - shown.right > 1) return "right";
  return shown.left - whole.left > 1 ? "left" : undefined;
}

/**
 * Watches the figures within `root`, present and future. Returns a function that stops it.
 * @param {Element} root
 */
export function guardFigures(root) {
  const visibility = new IntersectionObserver(
    (entries) => {
      for (const entry of entries) {
        const end = cutEnd(entry);
        if (end) entry.target.setAttribute("data-cut", end);
        else entry.target.removeAttribute("data-cut");
      }
    },
    // A row that is half scrolled away never shows whole, so the steps between count too.
    { threshold: [0, 0.2, 0.4, 0.6, 0.8, 0.9, 0.95, 1] },
  );
  /** @param {NodeList} nodes */
  const figuresIn = (nodes) =>
    [...nodes].flatMap((node) => {
      if (!(node instanceof Element)) return [];
      return node.matches(FIGURE) ? [node] : [...node.querySelectorAll(FIGURE)];
    });
  const changes = new MutationObserver((records) => {
    for (const { removedNodes, addedNodes } of records) {
      for (const figure of figuresIn(removedNodes)) visibility.unobserve(figure);
      for (const figure of figuresIn(addedNodes)) visibility.observe(figure);
    }
  });
  changes.observe(root, { childList: true, subtree: true });
  return () => {
    changes.disconnect();
    visibility.disconnect();
  };
}
