// <stage-lab>, a live scenario in anyone's page.
//
// This module is small. An element shows a placeholder until it is scrolled near, and only then
// loads the page and the engine.

import { once } from "./once.js";
import { whenShown } from "./shown.js";
import { words } from "./words.js";

/** How far from the window an element begins to load. */
const NEAR = "300px";

// The page's rules reach the element itself. The frame inside it drops all that it would inherit.
const FRAME_STYLES = `
  :host { display: block; width: 100%; width: stretch; }
  :host([hidden]) { display: none; }
  .frame {
    all: initial; display: grid; grid-template-columns: minmax(0, 1fr);
    direction: ltr; visibility: inherit;
  }
  .frame > * { grid-area: 1 / 1; }
  p {
    display: grid; place-items: center; box-sizing: border-box; margin: 0; padding: 16px;
    min-height: var(--shown-height, var(--stage-lab-height, 560px));
    border: 1px solid #8886; border-radius: 10px;
    text-align: center; font: 14px/1.45 system-ui, sans-serif;
    color-scheme: light dark;
    color: light-dark(#566178, #9ea9c0); background: light-dark(#f4f6fa, #0e121a);
  }
  :host([theme="light"]) p { color-scheme: light; }
  :host([theme="dark"]) p { color-scheme: dark; }
  p[role="alert"] { min-height: 0; color: light-dark(#b42c24, #ff958c); }
  p ~ div { visibility: hidden; }`;

/** @param {string} text */
function styleSheet(text) {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(text);
  return sheet;
}

const loadView = once(async () => {
  const { prepare, styles } = await import("./element-view.js");
  const [mount, text] = await Promise.all([prepare(), styles()]);
  return { mount, sheet: styleSheet(text) };
});

/** Takes off the indentation that all lines share. @param {string} text */
function unindented(text) {
  const indents = text.match(/^[ \t]*(?=\S)/gm) ?? [""];
  const shared = Math.min(...indents.map((indent) => indent.length));
  return `${text.replace(new RegExp(`^[ \\t]{0,${shared}}`, "gm"), "").trim()}\n`;
}

// A site generator may import this module where there is no DOM.
const Base =
  globalThis.HTMLElement ?? /** @type {typeof HTMLElement} */ (/** @type {unknown} */ (Object));

export class StageLab extends Base {
  static observedAttributes = ["src", "step", "beat", "objects", "autoplay", "theme", "site"];
  /** Where "Open in Stagelab" leads, for elements without a `site`. Empty means no such link. */
  static site = "";

  #frame = Object.assign(document.createElement("div"), { className: "frame" });
  #scrollObserver = new IntersectionObserver(
    (entries) => entries.some((entry) => entry.isIntersecting) && this.#show(),
    { rootMargin: NEAR },
  );
  /** An inline scenario may be written or changed after the element is there. */
  #childObserver = new MutationObserver(() => this.#restart());
  /** @type {{ close(): void } | undefined} */
  #view;

  constructor() {
    super();
    const root = this.attachShadow({ mode: "open" });
    root.adoptedStyleSheets = [styleSheet(FRAME_STYLES)];
    root.append(this.#frame);
  }

  connectedCallback() {
    this.#childObserver.observe(this, { childList: true, characterData: true, subtree: true });
    this.#restart();
  }

  disconnectedCallback() {
    this.#childObserver.disconnect();
    this.#close();
  }

  /** @param {string} _name @param {string | null} before @param {string | null} after */
  attributeChangedCallback(_name, before, after) {
    if (this.isConnected && before !== after) this.#restart();
  }

  #close() {
    this.#scrollObserver.disconnect();
    this.#view?.close();
    this.#view = undefined;
    this.#frame.replaceChildren();
  }

  /** Shows the placeholder, as high as the view that it replaces, until the element is near. */
  #restart() {
    if (this.#view && this.#frame.offsetHeight) {
      this.#frame.style.setProperty("--shown-height", `${this.#frame.offsetHeight}px`);
    }
    this.#close();
    const placeholder = document.createElement("p");
    placeholder.textContent = words("Loading");
    this.#frame.append(placeholder);
    this.#scrollObserver.observe(this);
  }

  async #show() {
    this.#scrollObserver.disconnect();
    const placeholder = /** @type {HTMLElement} */ (this.#frame.firstChild);
    try {
      const options = this.#options();
      const site = this.#address("site") ?? StageLab.site;
      const { mount, sheet } = await loadView();
      // The element may have been changed or removed during the download.
      if (!placeholder.isConnected) return;

      // The view has a shadow root of its own, so that the frame's rules do not reach it.
      const holder = document.createElement("div");
      const shadow = holder.attachShadow({ mode: "open" });
      shadow.adoptedStyleSheets = [sheet];
      const root = shadow.appendChild(document.createElement("div"));
      this.#frame.append(holder);
      this.#view = mount(root, site, options);
      await whenShown(root);
      placeholder.remove();
    } catch (/** @type {any} */ error) {
      placeholder.role = "alert";
      placeholder.textContent = words("DemoCannotBeShown", { cause: error.message });
    }
  }

  /** @param {string} attribute */
  #address(attribute) {
    const value = this.getAttribute(attribute);
    return value ? new URL(value, this.baseURI).href : undefined;
  }

  /** @param {string} attribute */
  #number(attribute) {
    const value = this.getAttribute(attribute);
    if (!value) return undefined;
    if (!/^\d{1,9}$/.test(value)) throw new Error(words("DemoNeedsNumber", { attribute, value }));
    return Number(value);
  }

  #theme() {
    const value = this.getAttribute("theme");
    if (value === "light" || value === "dark") return value;
    if (value && value !== "auto") throw new Error(words("DemoHasUnknownTheme", { value }));
    return undefined;
  }

  #scenario() {
    const src = this.#address("src");
    if (src) return { src };
    const inline = this.querySelector('script[type="application/toml"]')?.textContent;
    if (!inline) throw new Error(words("DemoNeedsScenario"));
    return { text: unindented(inline) };
  }

  /** @returns {import("./host.js").Embedding} */
  #options() {
    return {
      ...this.#scenario(),
      step: this.#number("step"),
      beat: this.#number("beat"),
      objects: this.getAttribute("objects") || undefined,
      autoplay: this.hasAttribute("autoplay"),
      theme: this.#theme(),
    };
  }
}

if (globalThis.customElements && !customElements.get("stage-lab")) {
  customElements.define("stage-lab", StageLab);
}
