// Numbers in and out.

import { html } from "../dom.js";
import { preferences } from "../preferences.js";
import { t } from "../words.js";

/** A score of this, less some plies, is a forced win. These mirror `Score`. */
const WIN = 32_000;
const LONGEST_WIN = 1000;
const MOST_SHOWN = 9999;

/** With no `value`, it may be left empty.
 * @param {string} name @param {string} title @param {number | undefined} value
 * @param {number} min @param {number} max */
export function numberField(name, title, value, min, max, step = "1") {
  const traits = { type: "number", name, value, min, max, step, required: value !== undefined };
  return html("label", {}, title, html("input", traits));
}

/** @param {number} number */
export function count(number) {
  return number.toLocaleString(preferences.language);
}

/** @param {number} points */
export function score(points) {
  const plies = WIN - Math.abs(points);
  if (plies < 0) return points > 0 ? "+∞" : "−∞";
  const size = Math.min(Math.abs(points), MOST_SHOWN);
  if (plies >= LONGEST_WIN) return `${points > 0 ? "+" : points < 0 ? "−" : ""}${size}`;
  // People count the winner's moves.
  const moves = (plies + (points > 0 ? 1 : 0)) >> 1;
  return points > 0 ? t("win {moves}", { moves }) : t("loss {moves}", { moves });
}
