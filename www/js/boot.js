// Starts the page. It is a file of its own because the content security policy allows no inline script.

// The policy forbids `style` attributes too, which is how Yew sets sizes. The CSS object model is allowed.
const { setAttribute } = Element.prototype;
/** @this {HTMLElement} @param {string} name @param {string} value */
Element.prototype.setAttribute = function (name, value) {
  if (name === "style") this.style.cssText = value;
  else setAttribute.call(this, name, value);
};

const { js = "", wasm } = /** @type {HTMLElement} */ (document.querySelector("script[data-wasm]")).dataset;
const page = await import(js);
await page.default({ module_or_path: wasm });
page.mount(document.body, {
  // The content hash in the name of the page's module keeps a cached engine of another release out.
  startWorker: () => new Worker(`./worker.js?v=${wasm?.replace(/[^\da-f]/g, "")}`, { type: "module" }),
  /** @param {string} path */
  async read(path) {
    const response = await fetch(path);
    if (!response.ok) throw new Error(`The server answers ${response.status}.`);
    return response.blob();
  },
  site: location.origin + location.pathname,
});

export {};
