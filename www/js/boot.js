// Starts the whole app. The content security policy allows no inline script, so this is a file.

import { keepUntilLive, showFirstView } from "./first-view.js";
import { prepare } from "./host.js";
import { whenShown } from "./shown.js";
import { restoreTheme } from "./theme.js";
import { words } from "./words.js";

/**
 * The policy forbids `style` attributes, by which Yew sets sizes. It allows the `style` property.
 */
function setStylesAsProperties() {
  const { setAttribute } = Element.prototype;
  /** @this {HTMLElement} @param {string} name @param {string} value */
  Element.prototype.setAttribute = function (name, value) {
    if (name === "style") this.style.cssText = value;
    else setAttribute.call(this, name, value);
  };
}

/** @param {Error} error */
function showFailure(error) {
  const notice = document.createElement("p");
  notice.role = "alert";
  notice.textContent = words("PageCannotStart", { cause: error.message });
  notice.style.cssText = "margin: 0; padding: 1em; color: var(--red); background: var(--red-soft)";
  firstView?.remove();
  document.querySelector("body > .starting")?.remove();
  document.body.prepend(notice);
}

async function start() {
  const mount = await prepare();
  const site = new URL(location.href);
  site.search = "";
  site.hash = "";
  mount(document.body, site.href);
  keepUntilLive(firstView);
  await whenShown(document.body);
}

setStylesAsProperties();
restoreTheme();
const firstView = showFirstView();

/** Resolves once the page is live, or says why it cannot be. */
export const started = start().catch(showFailure);
