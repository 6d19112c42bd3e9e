// What clicks mean. The desk lists the legal moves, each with the cells to click for it.

/** @import { Cell, LegalMove, Snapshot } from "../types.js" */
import { pieceOn, same } from "./cells.js";

/** @param {LegalMove} move @param {Cell[]} clicks */
function beginsWith({ gesture }, clicks) {
  return clicks.every((cell, index) => same(cell, gesture.cells[index]));
}

/** The moves that `cell` completes after `clicks`.
 * @param {Snapshot} snapshot @param {Cell[]} clicks @param {Cell} cell */
export function completed({ legal }, clicks, cell) {
  return legal.filter((move) => {
    const { cells, also } = move.gesture;
    if (cells.length !== clicks.length + 1 || !beginsWith(move, clicks)) return false;
    return [cells[clicks.length], ...also].some((it) => same(it, cell));
  });
}

/** The cells that may be clicked after `clicks`. @param {Snapshot} snapshot @param {Cell[]} clicks */
export function targets({ legal }, clicks) {
  const open = legal.filter((move) => beginsWith(move, clicks));
  return open.flatMap(({ gesture }) => gesture.cells[clicks.length] ?? []);
}

/** A piece with no move can still be picked up, so that its owner can be told why not.
 * @param {Snapshot} snapshot @param {Cell} cell */
function canPickUp({ legal, view, turn }, cell) {
  const journeys = legal.filter(({ gesture }) => gesture.cells.length > 1);
  const isOwn = pieceOn(view, cell)?.side === turn;
  return journeys.some((move) => isOwn || beginsWith(move, [cell]));
}

/**
 * A click on `cell` after `clicks`: moves to choose from, the clicks to go on from, or neither.
 * @param {Snapshot} snapshot @param {Cell[]} clicks @param {Cell} cell
 * @returns {{ moves: LegalMove[] } | { clicks: Cell[] } | { refused: Cell[] }}
 */
export function interpret(snapshot, clicks, cell) {
  if (same(clicks.at(-1), cell)) return { clicks: clicks.slice(0, -1) };
  const [moves, path] = [completed(snapshot, clicks, cell), [...clicks, cell]];
  if (moves.length > 0) return { moves };
  if (targets(snapshot, path).length > 0) return { clicks: path };
  return canPickUp(snapshot, cell) ? { clicks: [cell] } : { refused: path };
}
