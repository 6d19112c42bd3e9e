/** @import { Cell, View } from "../types.js" */

/** @param {Cell | null | undefined} one @param {Cell | null | undefined} other */
export function same(one, other) {
  return one?.column === other?.column && one?.row === other?.row;
}

/** @param {View} view @param {Cell} cell */
export function indexOf(view, { column, row }) {
  return row * view.columns + column;
}

/** @param {View} view @param {number} index @returns {Cell} */
export function cellAt(view, index) {
  return { column: index % view.columns, row: Math.floor(index / view.columns) };
}

/** @param {View} view @param {Cell} cell */
export function pieceOn(view, cell) {
  return view.pieces[indexOf(view, cell)];
}

/** @param {number} column */
export function letterOf(column) {
  return String.fromCharCode("a".charCodeAt(0) + column);
}

/** @param {View} view @param {Cell} cell */
export function nameOf(view, { column, row }) {
  return `${letterOf(column)}${row + view.first_row_number}`;
}
