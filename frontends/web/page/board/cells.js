/** @import { Cell, Piece, Side, Site, View } from "../types.js" */
import { SIDES } from "../sides.js";

/** From one cell to the next. */
export const STEP = 100;
/** The row that stands for the first side's hand. The second's follows it. */
const HAND_ROW = 254;

/** @param {Cell | null | undefined} one @param {Cell | null | undefined} other */
export function same(one, other) {
  return one?.column === other?.column && one?.row === other?.row;
}

/** A number for `cell` that no other has. @param {Cell} cell */
export function keyOf({ column, row }) {
  return row * 256 + column;
}

/** @param {Cell} cell @returns {Side | undefined} */
export function holder({ row }) {
  return SIDES[row - HAND_ROW];
}

/** The name of a variant, which is a string or an object's only key. @param {string | object} variant */
export function kindOf(variant) {
  return typeof variant === "string" ? variant : Object.keys(variant)[0];
}

/** Those of its layout, or else of its grid. @param {View} view @returns {Site[]} */
export function sitesOf({ layout, pieces, columns, surface }) {
  const shape = surface === "points" ? "point" : "square";
  return (
    layout?.sites ??
    pieces.map((_, index) => {
      const [column, row] = [index % columns, Math.floor(index / columns)];
      return { cell: { column, row }, at: { x: column * STEP, y: row * STEP }, shape };
    })
  );
}

/** A plain grid keeps none. @param {View} view @param {Cell} cell */
export function siteOf({ layout }, cell) {
  return layout?.sites.find((site) => same(site.cell, cell));
}

/** The piece on `cell`, or the top one of several.
 * @param {View} view @param {Cell} cell @returns {Piece | null | undefined} */
export function pieceOn(view, cell) {
  if (!holder(cell)) return view.pieces[cell.row * view.columns + cell.column];
  const hand = siteOf(view, cell);
  return hand?.count ? hand.stack?.[0] : null;
}

/** @param {number} column */
export function letterOf(column) {
  return String.fromCharCode("a".charCodeAt(0) + column);
}

/** @param {View} view @param {Cell} cell */
export function nameOf(view, cell) {
  const [{ column, row }, side] = [cell, holder(cell)];
  if (side) return `${side}-${String.fromCharCode(column)}`;
  return `${letterOf(column)}${row + view.first_row_number}`;
}
