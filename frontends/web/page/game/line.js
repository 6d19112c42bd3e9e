// A line of play as text that is never cut in the middle of a move.

import { fill, html } from "../dom.js";

/** Moves that do not fit wrap to a row that styles may hide.
 * @param {HTMLElement} element @param {string[]} moves */
export function writeLine(element, moves) {
  if (element.textContent === moves.join(" ")) return;
  fill(element, ...moves.flatMap((move, index) => [index > 0 && " ", html("span", {}, move)]));
}
