// English and Chinese. Each sentence stands where it is used, in both.

import { preferences } from "./preferences.js";

/** The page's own words. @param {string} en @param {string} zh */
export function t(en, zh) {
  return say({ en, zh });
}

/** The desk's words. @param {import("./types.js").Text} text */
export function say(text) {
  return text[preferences.language];
}

/** The desk's words, at the start of a line. @param {import("./types.js").Text} text */
export function sentence(text) {
  return say(text).replace(/^[a-z](?=[a-z]*(,? |$))/, (letter) => letter.toUpperCase());
}
