// Where each piece lies: alone, in a stack, among seeds or in a hand. And the numbers that count them.

/** @import { Cell, GameInfo, Piece, View } from "../types.js" */
/** @import { Geometry, Place, Point } from "./geometry.js" */
import { svg } from "../dom.js";
import { pieceOn, sitesOf } from "./cells.js";
import { figure } from "./figures.js";
import { between, gap, shift } from "./geometry.js";

/** @typedef {Point & { scale?: number }} Home */
/** @typedef {{ piece: Piece, cell: Cell, level: number, home: Home, isCounted: boolean }} Placed */

/** The most that are drawn. A number tells the rest. */
const MOST = { stacked: 5, layers: 3 };
/** Each seed lies this far round from the last, as in a sunflower, in radians. */
const GOLDEN_ANGLE = 2.4;
/** From one piece of a spread hand to the next. */
const SPREAD = 62;

/** The homes of up to `count` seeds. More never move those that are there.
 * @param {Place} place @param {number} count @returns {Home[]} */
function scatter({ x, y, shape }, count) {
  const [layer, height] = shape === "store" ? [26, 72] : [11, 27];
  return Array.from({ length: Math.min(count, MOST.layers * layer) }, (_, index) => {
    const [out, angle] = [Math.sqrt(((index % layer) + 0.5) / layer), index * GOLDEN_ANGLE];
    return { x: x + 30 * out * Math.cos(angle), y: y - 6 + height * out * Math.sin(angle) };
  });
}

/** The homes of up to `count` pieces, from the bottom.
 * @param {Place} place @param {Piece} top @param {number} count @returns {Home[]} */
function homes(place, top, count) {
  const { x, y, shape, spine } = place;
  if (top.figure === "seed" && shape !== "hand") return scatter(place, count);
  const room = shape === "hand" ? gap(...spine) : 0;
  const length = Math.min(count, room ? Math.floor(room / SPREAD) + 1 : MOST.stacked);
  return Array.from({ length }, (_, level) => {
    if (room) return between(...spine, (level * SPREAD) / room);
    if (length === 1) return { x, y, scale: shape === "hexagon" ? 0.88 : 1 };
    return { x, y: y + ((length - 1) / 2 - level) * Math.min(13, 36 / (length - 1)), scale: 0.8 };
  });
}

/** Every piece that is drawn, each after those that it lies on.
 * @param {View} view @param {Geometry} geometry @returns {Placed[]} */
export function heaps(view, geometry) {
  return sitesOf(view).flatMap(({ cell, count, stack = [] }, index) => {
    const top = pieceOn(view, cell);
    if (!top) return [];
    const [all, isCounted] = [
      homes(geometry.places[index], top, count ?? (stack.length || 1)),
      count !== undefined,
    ];
    return all.map((home, level) => {
      const depth = all.length - level;
      const piece = isCounted || depth === 1 ? top : stack[stack.length - depth];
      return { piece, cell, level, home, isCounted };
    });
  });
}

/** @param {Home} home */
export const transformTo = ({ x, y, scale = 1 }) => `translate(${x}px, ${y}px) scale(${scale})`;

/** Whether the owner of `piece` sits opposite. @param {Piece} piece @param {Geometry} geometry */
export function isFar({ side, is_neutral }, { isFlipped }) {
  return !is_neutral && (side === "second") !== isFlipped;
}

/** A piece at its home. @param {Placed} placed @param {GameInfo} info @param {Geometry} geometry */
export function standing({ piece, cell, level, home }, info, geometry) {
  const drawing = figure(piece, info, isFar(piece, geometry), geometry.place(cell)?.ends);
  const element = svg("g", { class: `husk-${level % 3}${level ? " upper" : ""}` }, drawing);
  element.style.transform = transformTo(home);
  return element;
}

/** `piece` as it would be with `cell` to itself.
 * @param {Piece} piece @param {Cell} cell @param {GameInfo} info @param {Geometry} geometry */
export function alone(piece, cell, info, geometry) {
  const [home] = homes(/** @type {Place} */ (geometry.place(cell)), piece, 1);
  return standing({ piece, cell, level: 0, home, isCounted: false }, info, geometry);
}

/** The number of each pile and hand, and the height of each stack. @param {View} view @param {Geometry} geometry */
export function counts({ layout }, geometry) {
  return (layout?.sites ?? []).flatMap(({ shape, count, stack = [] }, index) => {
    const words = `${count ?? stack.length}`;
    if (count === undefined ? stack.length < 2 : shape === "hand" && count === 0) return [];
    const [{ x, y }, width] = [geometry.places[index], 15 + 16 * words.length];
    const foot = shape === "store" ? 83 : shape === "pit" ? 33 : 0;
    const transform = shift(foot ? { x, y: y + foot } : { x: x + 48 - width / 2, y: y + 33 });
    const plate = svg("rect", { x: -width / 2, y: -15.5, width, height: 31, rx: 15.5 });
    return svg("g", { class: "count", transform }, plate, svg("text", {}, words));
  });
}
