// What is painted on the wood.

/** @import { BySide, Cell, Decoration, GameInfo, View } from "../types.js" */
/** @import { Geometry, Place, Point } from "./geometry.js" */
import { svg } from "../dom.js";
import { say } from "../words.js";
import { STEP, letterOf } from "./cells.js";
import { between, gap, nearestOn, through } from "./geometry.js";
import { grounds, trays } from "./sites.js";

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
  const { y } = geometry.crossing({ column: 0, row: decoration.river.above_row + 0.5 });
  return decoration.river.words.map((words, index) => {
    const x = (geometry.columns - 1) * STEP * (0.25 + index / 2);
    return svg("text", { class: "river", lang: "zh", x, y }, words);
  });
}

/** The links that are drawn. @param {View} view @param {Geometry} geometry @returns {[Point, Point][]} */
function lines({ layout }, geometry) {
  return (layout?.links ?? [])
    .filter((ends) => ends.every((end) => geometry.place(end)?.shape === "point"))
    .map(([one, other]) => [geometry.point(one), geometry.point(other)]);
}

/** @param {View} view @param {GameInfo} info @param {Geometry} geometry */
export function surface(view, info, geometry) {
  const decorations = view.decorations.flatMap((it) => decorate(it, geometry));
  const traits = { class: "surface", "stroke-width": 1.2 * geometry.hair };
  const isGrid = view.surface !== "sites";
  // On a grid, only the links that it lacks.
  const links = lines(view, geometry).filter((ends) => !isGrid || gap(...ends) > STEP);
  const d = links.map((ends) => through(...ends)).join("");
  return svg(
    "g",
    traits,
    ...trays(geometry),
    d && svg("path", { d, "stroke-width": isGrid ? undefined : 5 }),
    ...grounds(view, info, geometry),
    ...(isGrid ? grid(view, geometry) : []),
    ...decorations,
  );
}

/** Where a site's name is written: in a tile's corner, or else beside it, where there is most room.
 * @param {Place} place @param {[Point, Point][]} obstacles */
function nameSpot({ x, y, shape, spine }, obstacles) {
  if (shape === "hexagon") return { x, y: y + 42 };
  if (shape.endsWith("square")) return { x: x - 38, y: y - 39 };
  const spots = [2, 6, 4, 0, 1, 3, 5, 7].map((eighths) => {
    const angle = (eighths * Math.PI) / 4;
    const far = { x: x + 1000 * Math.cos(angle), y: y + 1000 * Math.sin(angle) };
    const from = nearestOn(spine, far);
    const spot = between(from, far, (shape === "edge" ? 26 : 63) / gap(from, far));
    const others = obstacles.filter((it) => it !== spine);
    return { spot, room: Math.min(STEP, ...others.map((it) => gap(nearestOn(it, spot), spot))) };
  });
  return spots.reduce((best, it) => (it.room > best.room + 1 ? it : best)).spot;
}

/** @param {View} view @param {Geometry} geometry @returns {SVGElement[]} */
function siteNames(view, geometry) {
  const obstacles = [...lines(view, geometry), ...geometry.places.map(({ spine }) => spine)];
  return (view.layout?.sites ?? []).flatMap(({ cell, name }) => {
    const place = geometry.place(cell);
    if (!name || !place) return [];
    const spot = nameSpot(place, obstacles);
    return svg("text", { ...spot, class: `name on-${place.shape}` }, say(name));
  });
}

/** A layout's own labels, drawn in close unless they follow the slant of hexagons.
 * @param {View} view @param {Geometry} geometry */
function margins({ layout }, geometry) {
  const board = geometry.places.filter(({ shape }) => shape !== "hand");
  const out = geometry.hasHexagons ? Infinity : geometry.toLabels;
  return (layout?.labels ?? []).map(([at, words]) => {
    const [x, y] = /** @type {const} */ (["x", "y"]).map((axis) => {
      const [all, wanted] = [board.map((it) => it[axis]), geometry.spot(at)[axis]];
      return Math.min(Math.max(wanted, Math.min(...all) - out), Math.max(...all) + out);
    });
    return svg("text", { x, y }, words);
  });
}

/** Letters and numbers round a grid, or each side's own names for the columns along its edge.
 * @param {View} view @param {Geometry} geometry @param {BySide<string[]> | null} names */
function gridLabels(view, geometry, names) {
  const out = geometry.toLabels / STEP;
  /** @type {(column: number, row: number, words: string) => SVGElement} */
  const label = (column, row, words) => svg("text", geometry.crossing({ column, row }), words);
  const [bottom, top] = [-out, view.rows - 1 + out];
  const [nearRow, leftColumn] = geometry.isFlipped ? [top, view.columns - 1 + out] : [bottom, -out];
  return names
    ? names.flatMap((own, side) =>
        own.map((name, column) => label(column, side ? top : bottom, name)),
      )
    : [
        ...upTo(view.columns).map((column) => label(column, nearRow, letterOf(column))),
        ...upTo(view.rows).map((row) => label(leftColumn, row, `${row + view.first_row_number}`)),
      ];
}

/** @param {View} view @param {Geometry} geometry @param {BySide<string[]> | null} names */
export function labels(view, geometry, names) {
  const texts = siteNames(view, geometry);
  if (view.surface === "sites") texts.push(...margins(view, geometry));
  else if (2 * texts.length < view.pieces.length) texts.push(...gridLabels(view, geometry, names));
  const size = Math.min(17.5 * geometry.hair, geometry.hasHexagons ? 42 : Infinity);
  return svg("g", { class: "labels", "font-size": size }, ...texts);
}
