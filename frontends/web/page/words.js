// Words for people. The host makes `messages.js` from the catalogue that the terminal uses too.

import { LANGUAGES } from "./messages.js";
import { preferences } from "./preferences.js";

/** The page's own words, by their English. `context` tells two meanings of that apart.
 * @param {string} english @param {Record<string, string | number>} values @param {string} [context] */
export function t(english, values = {}, context = undefined) {
  const key = context ? `${context}\u0004${english}` : english;
  const template = LANGUAGES[preferences.language].messages[key] ?? english;
  return template.replace(/\{(\w+)\}/g, (_, name) => `${values[name]}`);
}

/** The controller's words. @param {import("./types.js").Text} text */
export function say(text) {
  return text[preferences.language] ?? "";
}

/** The controller's words, at the start of a line. @param {import("./types.js").Text} text */
export function sentence(text) {
  return say(text).replace(/^\p{Ll}(?=\p{Ll}*(,? |-\p{Ll}{2}|$))/u, (letter) =>
    letter.toUpperCase(),
  );
}
