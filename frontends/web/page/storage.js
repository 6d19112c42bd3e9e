// What the browser keeps for the page, as JSON. Storage may be forbidden, full or damaged, and play
// goes on regardless.

/** @typedef {"localStorage" | "sessionStorage"} Place */

/** @param {Place} place @param {string} key @returns {any} */
export function recall(place, key) {
  try {
    return JSON.parse(window[place].getItem(`qipan.${key}`) ?? "null");
  } catch {
    return null;
  }
}

/** Whether `value` could be kept. @param {Place} place @param {string} key @param {unknown} value */
export function keep(place, key, value) {
  try {
    window[place].setItem(`qipan.${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
