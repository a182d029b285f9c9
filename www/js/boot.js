// Starts the whole app. It is a file of its own because the content security policy allows no inline script.

import { loadRest, prepare } from "./host.js";
import { whenShown } from "./shown.js";
import { restoreTheme } from "./theme.js";

// The policy forbids `style` attributes too, which is how Yew sets sizes. The CSS object model is allowed.
const { setAttribute } = Element.prototype;
/** @this {HTMLElement} @param {string} name @param {string} value */
Element.prototype.setAttribute = function (name, value) {
  if (name === "style") this.style.cssText = value;
  else setAttribute.call(this, name, value);
};

/** @param {string} message */
function fail(message) {
  const notice = Object.assign(document.createElement("p"), {
    role: "alert",
    textContent: message,
  });
  notice.style.cssText = "margin: 0; padding: 1em; color: var(--red); background: var(--red-soft)";
  document.querySelector("#failure, body > .starting")?.remove();
  document.body.prepend(Object.assign(notice, { id: "failure" }));
}

async function start() {
  // Only the opening example is known to do without the rest.
  const [mount] = await Promise.all([prepare(), (location.search || location.hash) && loadRest()]);
  const site = new URL(location.href);
  site.search = site.hash = "";
  mount(document.body, site.href);
  whenShown(document.body, () => requestAnimationFrame(() => setTimeout(loadRest)));
}

restoreTheme();
addEventListener("stagelab-incomplete", (event) => fail(/** @type {CustomEvent} */ (event).detail));
start().catch((error) =>
  fail(`Stagelab could not start. Reload the page, in a current browser. (${error.message})`),
);
