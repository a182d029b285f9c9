// A double click counts once, and so does a key that is held down. Without this, the repetition
// would take out a second step, or confirm what the first click had only asked about.

/** The buttons that users press again and again on purpose. */
const REPEATING = ".repeats, .transport button, .tools button, .sorter";

/** @param {Event} event */
function dropRepetition(event) {
  const isRepeated =
    event instanceof KeyboardEvent
      ? event.repeat && event.key === "Enter"
      : /** @type {UIEvent} */ (event).detail > 1;
  if (!isRepeated || !(event.target instanceof Element)) return;
  // A click beside a dialog, which closes it, has the dialog as its target.
  const control = event.target.matches("dialog") ? event.target : event.target.closest("button");
  if (!control || control.matches(REPEATING)) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** Must come before the view listens to the same element. @param {Element} root */
export function ignoreRepeats(root) {
  for (const kind of ["click", "keydown"])
    root.addEventListener(kind, dropRepetition, { capture: true });
}
