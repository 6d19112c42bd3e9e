// The paint of a layout's sites: their shapes, the sides' colours on and round them, and the hands.

/** @import { GameInfo, Side, Site, View } from "../types.js" */
/** @import { Geometry, Point } from "./geometry.js" */
import { svg } from "../dom.js";
import { SIDES, of } from "../sides.js";
import { say } from "../words.js";
import { STEP, holder, same } from "./cells.js";
import { figure } from "./figures.js";
import { RIM, between, gap, through } from "./geometry.js";
import { isFar } from "./heaps.js";

const ORIGIN = { x: 0, y: 0 };

/** The cosine of the angle between two directions. @param {Point} one @param {Point} other */
function agreement(one, other) {
  return (one.x * other.x + one.y * other.y) / gap(one, ORIGIN) / gap(other, ORIGIN);
}

/** A band outside each open side of a cell. Where two borders meet, each half of a side goes to
 * the one that it faces more. @param {View} view @param {GameInfo} info @param {Geometry} geometry */
function borders({ layout }, info, geometry) {
  return geometry.places.flatMap(({ cell, x, y }) => {
    const own = (layout?.borders ?? [])
      .filter(({ cells }) => cells.some((it) => same(it, cell)))
      .map(({ side, outward }) => ({ side, way: geometry.turn(outward) }));
    const corners = own.length ? geometry.corners(cell) : [];
    return corners.flatMap((corner, index) => {
      const next = corners[(index + 1) % corners.length];
      const middle = between(corner, next, 0.5);
      const beyond = { x: x + 2 * middle.x, y: y + 2 * middle.y };
      const facing = own.filter(({ way }) => agreement(way, middle) > 0.4);
      if (!facing.length || geometry.places.some((it) => gap(it, beyond) < 20)) return [];
      return [corner, next].map((end) => {
        const [{ side }] = facing.sort((a, b) => agreement(b.way, end) - agreement(a.way, end));
        const outer = [middle, end].map((it) => between(ORIGIN, it, 1 + (2 * RIM) / STEP));
        const [d, transform] = [`${through(end, middle, ...outer)}z`, geometry.onto(cell)];
        return svg("path", { class: `border ${of(info.sides, side).colour}`, d, transform });
      });
    });
  });
}

/** What is written in an area that `side` has won. @param {Side} side @param {GameInfo} info */
function initial(side, { sides }) {
  const [one, other] = sides.map(({ name }) => [...say(name)][0]);
  return of(one === other ? ["1", "2"] : [one, other], side);
}

/** @param {Site} site @param {View} view @param {GameInfo} info @param {Geometry} geometry */
function ground({ cell, region, count, stack }, view, info, geometry) {
  const { shape, ends } = geometry.place(cell) ?? {};
  const [name, isHollow] = [`site-${shape}`, shape === "pit" || shape === "store"];
  const d = geometry.outline(cell, isHollow ? 4 : shape === "area" ? 17 : 0);
  const parts = [];
  if (ends) parts.push(svg("path", { class: name, d: through(between(ends, ORIGIN, 2), ends) }));
  else if (shape === "hand") {
    const lacking = !count && stack && figure(stack[0], info, isFar(stack[0], geometry));
    if (lacking) parts.push(svg("g", { class: "lacking", stroke: "none" }, lacking));
  } else if (view.surface !== "sites" && shape !== "dark-square") {
    // The grid's lines draw it.
  } else if (shape === "point" || shape === "dot") {
    parts.push(svg("circle", { class: name, r: shape === "dot" ? 15 : 12 }));
  } else if (shape !== "area") parts.push(svg("path", { class: name, d }));
  if (region) {
    const [{ colour }, isWon] = [of(info.sides, region), shape === "area"];
    parts.push(svg("path", { class: `region of-${shape} ${colour}`, d }));
    if (isWon) parts.push(svg("text", { class: `initial ${colour}` }, initial(region, info)));
  }
  return parts.length ? svg("g", { transform: geometry.onto(cell) }, ...parts) : null;
}

/** @param {View} view @param {GameInfo} info @param {Geometry} geometry */
export function grounds(view, info, geometry) {
  const sites = (view.layout?.sites ?? []).map((site) => ground(site, view, info, geometry));
  return [...borders(view, info, geometry), ...sites];
}

/** A strip under each hand, as wide as the board. @param {Geometry} geometry */
export function trays({ places }) {
  const all = places.map(({ x }) => x);
  const [x, right] = [Math.min(...all) - STEP / 2, Math.max(...all) + STEP / 2];
  return SIDES.map((side) => {
    const hand = places.find(({ cell }) => holder(cell) === side);
    const box = hand && { x, y: hand.y - 52, width: right - x, height: 104, rx: 12 };
    return box && svg("rect", { class: "tray", ...box });
  });
}
