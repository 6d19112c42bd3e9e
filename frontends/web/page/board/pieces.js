// The layer of pieces. Only what has changed is redrawn, and that moves or fades.

/** @import { Cell, GameInfo, Piece, View } from "../types.js" */
/** @import { Geometry, Point } from "./geometry.js" */
/** @import { Placed } from "./heaps.js" */
import { svg } from "../dom.js";
import { keyOf, same } from "./cells.js";
import { gap } from "./geometry.js";
import { heaps, standing, transformTo } from "./heaps.js";

/** @typedef {Placed & { element: SVGGElement }} Standing */

const MILLISECONDS = 200;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {Placed} placed */
const slotOf = ({ cell, level }) => `${keyOf(cell)} ${level}`;
/** @param {Piece | undefined} piece */
const lookOf = (piece) => piece && piece.side + piece.ascii + piece.is_promoted;

/** @param {Element} element @param {PropertyIndexedKeyframes} frames */
function animate(element, frames, duration = MILLISECONDS) {
  if (stillness.matches) return Promise.resolve();
  return element.animate(frames, { duration, easing: "ease-out" }).finished;
}

export class Pieces {
  element = svg("g", { class: "pieces" });
  /** By their cell and level. @type {Map<string, Standing>} */
  #standing = new Map();
  #info;
  #geometry;

  /** @param {GameInfo} info @param {View} view @param {Geometry} geometry */
  constructor(info, view, geometry) {
    this.#info = info;
    this.#geometry = geometry;
    heaps(view, geometry).forEach((it) => this.#add(it));
  }

  /** @param {View} view @param {boolean} maySlide Whether pieces travel in this game. */
  show(view, maySlide) {
    const wanted = new Map(heaps(view, this.#geometry).map((it) => [slotOf(it), it]));
    /** @type {Set<Standing>} */
    const gone = new Set();
    for (const [slot, old] of this.#standing) {
      if (lookOf(old.piece) === lookOf(wanted.get(slot)?.piece)) continue;
      gone.add(old);
      this.#standing.delete(slot);
    }
    /** @type {Cell | undefined} */
    let disturbed;
    for (const [slot, placed] of wanted) {
      const { piece, home, cell } = placed;
      const distance = (/** @type {Standing} */ it) => gap(it.home, home);
      const travellers = [...gone]
        .filter((it) => maySlide || it.isCounted || placed.isCounted)
        .sort((one, other) => distance(one) - distance(other));
      const kept = this.#standing.get(slot);
      const old = kept ?? travellers.find((it) => lookOf(it.piece) === lookOf(piece));
      // What lies on a piece that has been redrawn must be drawn after it.
      if (kept && gap(kept.home, home) === 0 && !same(cell, disturbed)) continue;
      disturbed = cell;
      if (old) {
        gone.delete(old);
        this.#standing.set(slot, { ...placed, element: old.element });
        this.#slide(old.element, home);
        continue;
      }
      const element = this.#add(placed);
      const unpromoted = piece.is_promoted && travellers.find((it) => it.piece.side === piece.side);
      if (unpromoted) {
        element.style.transform = unpromoted.element.style.transform;
        unpromoted.element.remove();
        gone.delete(unpromoted);
        this.#slide(element, home);
      } else animate(element, { opacity: [0, 1] }, MILLISECONDS / 2);
    }
    for (const { element } of gone) {
      animate(element, { opacity: [1, 0] }).then(() => element.remove());
    }
  }

  /** Holds the top piece of `cell` at `point`. @param {Cell} cell @param {Point} point */
  carry(cell, point) {
    const there = [...this.#standing.values()].filter((it) => same(it.cell, cell));
    const element = there.sort((one, other) => other.level - one.level)[0]?.element;
    if (!element) return;
    if (element.nextSibling) this.element.append(element);
    element.classList.add("carried");
    element.style.transform = transformTo(point);
  }

  /** Returns any carried piece to its cell. */
  putBack() {
    for (const { element, home } of this.#standing.values()) {
      if (element.classList.contains("carried")) this.#slide(element, home);
    }
  }

  /** @param {Placed} placed */
  #add(placed) {
    const element = standing(placed, this.#info, this.#geometry);
    element.classList.add("piece");
    this.element.append(element);
    this.#standing.set(slotOf(placed), { ...placed, element });
    return element;
  }

  /** @param {SVGGElement} element @param {Point} to */
  #slide(element, to) {
    const from = element.style.transform;
    element.classList.remove("carried");
    element.style.transform = transformTo(to);
    this.element.append(element);
    animate(element, { transform: [from, transformTo(to)] });
  }
}
