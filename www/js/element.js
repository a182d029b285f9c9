// <stage-lab>, a live scenario in anyone's page. This module is small; the rest loads when an element is scrolled near.

import { once } from "./once.js";
import { whenShown } from "./shown.js";

const NEAR = "300px";

// The page's rules reach the element itself, but not the frame inside it, which drops all that it would inherit.
const FRAME = `
  :host { display: block; width: 100%; width: stretch; }
  :host([hidden]) { display: none; }
  .frame { all: initial; display: grid; grid-template-columns: minmax(0, 1fr); direction: ltr; visibility: inherit; }
  .frame > * { grid-area: 1 / 1; }
  p {
    display: grid; place-items: center; box-sizing: border-box; margin: 0; padding: 16px;
    min-height: var(--shown-height, var(--stage-lab-height, 560px));
    border: 1px solid #8886; border-radius: 10px; text-align: center; font: 14px/1.45 system-ui, sans-serif;
    color-scheme: light dark; color: light-dark(#566178, #9ea9c0); background: light-dark(#f4f6fa, #0e121a);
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

const load = once(async () => {
  const { prepare, styles } = await import("./host.js");
  const [mount, text] = await Promise.all([prepare(), styles()]);
  return { mount, sheet: styleSheet(text) };
});

/** Takes off the indentation that all lines share. @param {string} text */
function unindented(text) {
  const indent = Math.min(
    ...(text.match(/^[ \t]*(?=\S)/gm) ?? [""]).map((blanks) => blanks.length),
  );
  return `${text.replace(new RegExp(`^[ \\t]{0,${indent}}`, "gm"), "").trim()}\n`;
}

// A site generator may import this module where there is no DOM.
const Base =
  globalThis.HTMLElement ?? /** @type {typeof HTMLElement} */ (/** @type {unknown} */ (Object));

export class StageLab extends Base {
  static observedAttributes = ["src", "step", "beat", "objects", "autoplay", "theme", "site"];
  /** Where "Open in Stagelab" leads, for elements without a `site`. If it is empty, they have no such link. */
  static site = "";

  #frame = Object.assign(document.createElement("div"), { className: "frame" });
  #nearness = new IntersectionObserver(
    (entries) => entries.some((entry) => entry.isIntersecting) && this.#show(),
    {
      rootMargin: NEAR,
    },
  );
  #edits = new MutationObserver(() => this.#wait());
  /** @type {{ close(): void } | undefined} */
  #view;

  constructor() {
    super();
    const root = this.attachShadow({ mode: "open" });
    root.adoptedStyleSheets = [styleSheet(FRAME)];
    root.append(this.#frame);
  }

  connectedCallback() {
    this.#edits.observe(this, { childList: true, characterData: true, subtree: true });
    this.#wait();
  }

  disconnectedCallback() {
    this.#edits.disconnect();
    this.#close();
  }

  /** @param {string} _name @param {string | null} before @param {string | null} after */
  attributeChangedCallback(_name, before, after) {
    if (this.isConnected && before !== after) this.#wait();
  }

  #close() {
    this.#nearness.disconnect();
    this.#view?.close();
    this.#view = undefined;
    this.#frame.replaceChildren();
  }

  /** Shows the placeholder, as high as the view that it replaces, until the element is near. */
  #wait() {
    if (this.#view && this.#frame.offsetHeight)
      this.#frame.style.setProperty("--shown-height", `${this.#frame.offsetHeight}px`);
    this.#close();
    this.#frame.append(
      Object.assign(document.createElement("p"), { textContent: "Loading Stagelab…" }),
    );
    this.#nearness.observe(this);
  }

  async #show() {
    this.#nearness.disconnect();
    const placeholder = /** @type {HTMLElement} */ (this.#frame.firstChild);
    try {
      const [options, site] = [this.#options(), this.#address("site") ?? StageLab.site];
      const { mount, sheet } = await load();
      // It was changed or removed meanwhile.
      if (!placeholder.isConnected) return;
      const [holder, root] = [document.createElement("div"), document.createElement("div")];
      const shadow = holder.attachShadow({ mode: "open" });
      shadow.adoptedStyleSheets = [sheet];
      shadow.append(root);
      this.#frame.append(holder);
      this.#view = mount(root, site, options);
      whenShown(root, () => placeholder.remove());
    } catch (/** @type {any} */ error) {
      Object.assign(placeholder, {
        role: "alert",
        textContent: `This Stagelab demo cannot be shown. ${error.message}`,
      });
    }
  }

  /** @param {string} name */
  #address(name) {
    const value = this.getAttribute(name);
    return value ? new URL(value, this.baseURI).href : undefined;
  }

  /** @param {string} name */
  #number(name) {
    const value = this.getAttribute(name);
    if (value && !/^\d{1,9}$/.test(value))
      throw new Error(`Its ${name} must be a whole number, not “${value}”.`);
    return value ? Number(value) : undefined;
  }

  /** @returns {import("./host.js").Embedding} */
  #options() {
    const [objects, theme] = ["objects", "theme"].map(
      (name) => this.getAttribute(name) || undefined,
    );
    const [src, inline] = [
      this.#address("src"),
      this.querySelector('script[type="application/toml"]')?.textContent,
    ];
    if (!src && !inline)
      throw new Error('It needs a src, or a scenario in a <script type="application/toml">.');
    if (theme && theme !== "light" && theme !== "dark" && theme !== "auto")
      throw new Error(`Its theme must be light, dark or auto, not “${theme}”.`);
    return {
      ...(src ? { src } : { text: unindented(inline ?? "") }),
      step: this.#number("step"),
      beat: this.#number("beat"),
      objects,
      autoplay: this.hasAttribute("autoplay"),
      theme: theme === "light" || theme === "dark" ? theme : undefined,
    };
  }
}

if (globalThis.customElements && !customElements.get("stage-lab"))
  customElements.define("stage-lab", StageLab);
