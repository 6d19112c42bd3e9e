/** @import { BySide, Side, Snapshot } from "./types.js" */

/** @type {BySide<Side>} */
export const SIDES = ["first", "second"];

/** @template T @param {BySide<T>} pair @param {Side} side */
export function of(pair, side) {
  return pair[side === "first" ? 0 : 1];
}

/** The sides that people hold. @param {Snapshot} snapshot */
export function people(snapshot) {
  return SIDES.filter((side) => of(snapshot.players, side) === "human");
}
