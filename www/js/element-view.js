// The part of `<stage-lab>` that loads when the first element is scrolled near.

export { styles } from "./assets.js";
export { prepare } from "./host.js";
