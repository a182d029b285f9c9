// The few sentences that must be there before the page's WebAssembly is, or when it cannot be had.
// They are in `messages/en/loading.json`. The page's module words everything else, with Fluent.

import catalogue from "./loading.json" with { type: "json" };

/**
 * @param {keyof typeof catalogue} id
 * @param {Record<string, string | number>} values What stands for each `{ $name }`.
 */
export function words(id, values = {}) {
  return catalogue[id].replace(/\{ \$(\w+) \}/g, (_, name) => String(values[name]));
}
