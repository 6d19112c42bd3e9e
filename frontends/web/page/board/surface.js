// What is painted on the wood.

/** @import { BySide, Cell, Decoration, View } from "../types.js" */
/** @import { Geometry } from "./geometry.js" */
import { svg } from "../dom.js";
import { letterOf } from "./cells.js";
import { STEP } from "./geometry.js";

/** @param {number} count */
const upTo = (count) => [...Array(count).keys()];

/** @param {View} view @param {Geometry} geometry */
function grid({ columns, rows, surface, decorations }, geometry) {
  const [shift, extra] = surface === "cells" ? [-0.5, 1] : [0, 0];
  const [right, top] = [columns - 1 + extra, rows - 1 + extra];
  /** @type {(column: number, row: number) => Cell} */
  const at = (column, row) => ({ column: column + shift, row: row + shift });
  const banks = decorations.flatMap((it) => ("river" in it ? it.river.above_row : []));
  const across = upTo(top + 1).map((row) => geometry.line(at(0, row), at(right, row)));
  const upward = upTo(right + 1).flatMap((column) =>
    upTo(top)
      .filter((row) => column === 0 || column === right || !banks.includes(row))
      .map((row) => geometry.line(at(column, row), at(column, row + 1))),
  );
  const frame = { x: shift * STEP, y: shift * STEP, width: right * STEP, height: top * STEP };
  return [
    svg("path", { d: [...across, ...upward].join("") }),
    svg("rect", { ...frame, "stroke-width": 2.6 * geometry.hair }),
  ];
}

/** @param {Cell} cell @param {Geometry} geometry */
function corners(cell, geometry) {
  const { x, y } = geometry.point(cell);
  const quarters = [
    [1, 1],
    [1, -1],
    [-1, 1],
    [-1, -1],
  ]
    .filter(([dx, dy]) => geometry.cell({ x: x + dx * STEP, y: y + dy * STEP }))
    .map(([dx, dy]) => `M${x + dx * 7} ${y + dy * 21}v${-dy * 14}h${dx * 14}`);
  return svg("path", { d: quarters.join("") });
}

/** @param {Decoration} decoration @param {Geometry} geometry @returns {SVGElement[]} */
function decorate(decoration, geometry) {
  if ("star" in decoration) {
    return [svg("circle", { class: "star", r: 9, transform: geometry.onto(decoration.star) })];
  }
  if ("corners" in decoration) return [corners(decoration.corners, geometry)];
  if ("diagonal" in decoration) return [svg("path", { d: geometry.line(...decoration.diagonal) })];
  const { y } = geometry.point({ column: 0, row: decoration.river.above_row + 0.5 });
  return decoration.river.words.map((words, index) => {
    const x = (geometry.columns - 1) * STEP * (0.25 + index / 2);
    return svg("text", { class: "river", lang: "zh", x, y }, words);
  });
}

/** @param {View} view @param {Geometry} geometry */
export function surface(view, geometry) {
  const decorations = view.decorations.flatMap((it) => decorate(it, geometry));
  const traits = { class: "surface", "stroke-width": 1.2 * geometry.hair };
  return svg("g", traits, ...grid(view, geometry), ...decorations);
}

/**
 * Letters and numbers, or each side's own names for the columns along its edge.
 * @param {View} view @param {Geometry} geometry @param {BySide<string[]> | null} names
 */
export function labels(view, geometry, names) {
  const out = 0.5 + (11.5 * geometry.hair) / STEP;
  /** @type {(column: number, row: number, words: string) => SVGElement} */
  const label = (column, row, words) => svg("text", geometry.point({ column, row }), words);
  const [bottom, top] = [-out, view.rows - 1 + out];
  const [nearRow, leftColumn] = geometry.isFlipped ? [top, view.columns - 1 + out] : [bottom, -out];
  const texts = names
    ? names.flatMap((own, side) =>
        own.map((name, column) => label(column, side ? top : bottom, name)),
      )
    : [
        ...upTo(view.columns).map((column) => label(column, nearRow, letterOf(column))),
        ...upTo(view.rows).map((row) => label(leftColumn, row, `${row + view.first_row_number}`)),
      ];
  return svg("g", { class: "labels", "font-size": 17.5 * geometry.hair }, ...texts);
}
