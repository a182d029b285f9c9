// Downloads one of Stagelab's files.

import { words } from "./words.js";

/** Unlike `fetch`, this also rejects if the server answers with an error. @param {URL} url */
export async function download(url) {
  const response = await fetch(url);
  if (!response.ok) {
    throw new Error(words("FileNotLoaded", { file: url.pathname, status: response.status }));
  }
  return response;
}
