// What is drawn under and over the pieces. Each mark has a shape of its own, not only a colour.

/** @import { Cell, Snapshot, State, View } from "../types.js" */
/** @import { Geometry } from "./geometry.js" */
import { svg } from "../dom.js";
import { preferences } from "../preferences.js";
import { of } from "../sides.js";
import { cellAt, indexOf, pieceOn, same } from "./cells.js";

export const BRACKETS = "M-48-26v-22h22M26-48h22v22M48 26v22h-22M-26 48h-22v-22";

/** @param {Geometry} geometry @param {Cell} cell @param {string} name @param {number} r */
function spot(geometry, cell, name, r) {
  return svg("circle", { class: name, r, transform: geometry.onto(cell) });
}

/** @param {Geometry} geometry @param {Cell} cell @param {string} name @param {string} d */
export function shape(geometry, cell, name, d) {
  return svg("path", { class: name, d, transform: geometry.onto(cell) });
}

/** @param {View} view @param {string} kind */
function marked({ marks }, kind) {
  return marks.filter((mark) => mark.kind === kind).map(({ cell }) => cell);
}

/** A line would hide crosses and rings, so it runs under them. @param {View} view */
function isWonByStrokes(view) {
  const figures = marked(view, "winning-line").map((cell) => pieceOn(view, cell)?.figure);
  return figures.some((figure) => figure === "cross" || figure === "ring");
}

/** @param {Snapshot} snapshot @param {Geometry} geometry */
export function underPieces({ view, last_move }, geometry) {
  const trail = last_move.flatMap((cell) => {
    if (view.surface === "cells") return shape(geometry, cell, "last-cell", "M-49-49h98v98h-98z");
    if (last_move.length === 1) return [];
    return pieceOn(view, cell)
      ? spot(geometry, cell, "last-to", 51)
      : spot(geometry, cell, "last-from", 20);
  });
  const alarms = marked(view, "check").map((cell) => spot(geometry, cell, "alarm", 72));
  return [...trail, ...alarms, ...(isWonByStrokes(view) ? winningLines(view, geometry) : [])];
}

/** Numbers on placed pieces, or else a ring on the last of them.
 * @param {Snapshot} snapshot @param {Geometry} geometry */
function order({ view, info, moves, ply, last_move }, geometry) {
  /** @type {Map<number, number>} */
  const numbers = new Map();
  moves.slice(0, ply).forEach(({ cells }, index) => {
    const isWanted = preferences.numbers || index === ply - 1;
    if (cells.length === 1 && isWanted) numbers.set(indexOf(view, cells[0]), index + 1);
  });
  return [...numbers].flatMap(([index, number]) => {
    const [cell, piece] = [cellAt(view, index), view.pieces[index]];
    if (!piece || (piece.figure !== "stone" && !preferences.numbers)) return [];
    const place =
      piece.figure === "stone" ? `on-stone ${of(info.sides, piece.side).colour}` : "beside";
    if (!preferences.numbers) return spot(geometry, cell, `last-stone ${place}`, 17);
    const isCrossed = marked(view, "winning-line").some((it) => same(it, cell));
    const names = `number ${place} ${same(cell, last_move[0]) ? "latest" : ""} ${isCrossed ? "crossed" : ""}`;
    return svg("g", { class: names, transform: geometry.onto(cell) }, svg("text", {}, `${number}`));
  });
}

/** A line through each straight run of three or more. @param {View} view @param {Geometry} geometry */
function winningLines(view, geometry) {
  const cells = marked(view, "winning-line");
  const runs = [
    [1, 0],
    [0, 1],
    [1, 1],
    [1, -1],
  ].flatMap(([right, up]) =>
    cells.flatMap((from) => {
      const along = (/** @type {number} */ steps) => ({
        column: from.column + steps * right,
        row: from.row + steps * up,
      });
      const has = (/** @type {number} */ steps) => cells.some((cell) => same(cell, along(steps)));
      let length = 1;
      while (has(length)) length += 1;
      return has(-1) || length < 3 ? [] : geometry.line(along(-0.38), along(length - 0.62));
    }),
  );
  if (runs.length === 0) return cells.map((cell) => spot(geometry, cell, "winning-ring", 48));
  return runs.flatMap((d) =>
    [8, 3].map((hairs, index) => {
      const name = index ? "winning-line" : "winning-line edge";
      return svg("path", {
        class: name,
        d,
        pathLength: 1,
        "stroke-width": 6 + hairs * geometry.hair,
      });
    }),
  );
}

/** @param {Snapshot} snapshot @param {Geometry} geometry */
export function overPieces(snapshot, geometry) {
  const { view } = snapshot;
  const forbidden = view.marks.filter(({ kind }) => typeof kind === "object");
  const badge = (/** @type {Cell} */ cell) =>
    svg(
      "g",
      { class: "check", transform: `${geometry.onto(cell)} translate(33 -33)` },
      svg("circle", { r: 16 }),
      svg("path", { d: "M0-8V2M0 8.5v.1" }),
    );
  return [
    ...(isWonByStrokes(view) ? [] : winningLines(view, geometry)),
    ...order(snapshot, geometry),
    ...marked(view, "check").map(badge),
    ...forbidden.map(({ cell }) => shape(geometry, cell, "forbidden", "M-17-17 17 17M17-17-17 17")),
  ];
}

/** The cells clicked so far, and where the next click may go.
 * @param {State} state @param {Geometry} geometry */
export function choice({ snapshot: { view }, selection: { cells, targets } }, geometry) {
  const dots = (preferences.dots ? targets : []).map((cell) =>
    pieceOn(view, cell)
      ? spot(geometry, cell, "target-ring", 49)
      : spot(geometry, cell, "target", 14),
  );
  return [...cells.map((cell) => shape(geometry, cell, "selected", BRACKETS)), ...dots];
}
