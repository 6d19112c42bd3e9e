/** @import { BySide, Side } from "./types.js" */

/** @type {BySide<Side>} */
export const SIDES = ["first", "second"];

/** @template T @param {BySide<T>} pair @param {Side} side */
export function of(pair, side) {
  return pair[side === "first" ? 0 : 1];
}
