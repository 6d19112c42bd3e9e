// The layer of pieces. Only what has changed is redrawn, and that moves or fades.

/** @import { Cell, GameInfo, Piece, View } from "../types.js" */
/** @import { Geometry, Point } from "./geometry.js" */
import { svg } from "../dom.js";
import { preferences } from "../preferences.js";
import { cellAt, indexOf } from "./cells.js";
import { figure } from "./figures.js";

/** @typedef {{ kind: string, element: SVGGElement, home: Point }} Standing */

const MILLISECONDS = 200;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {Point} point */
const translation = ({ x, y }) => `translate(${x}px, ${y}px)`;
/** @param {Piece | null} piece */
const kindOf = (piece) => (piece ? piece.side + piece.ascii : "");

/** @param {Element} element @param {PropertyIndexedKeyframes} frames */
function animate(element, frames, duration = MILLISECONDS) {
  if (stillness.matches) return Promise.resolve();
  return element.animate(frames, { duration, easing: "ease-out" }).finished;
}

export class Pieces {
  element = svg("g", { class: "pieces" });
  /** By the index of their cell. @type {Map<number, Standing>} */
  #standing = new Map();
  #info;
  #view;
  #geometry;

  /** @param {GameInfo} info @param {View} view @param {Geometry} geometry */
  constructor(info, view, geometry) {
    this.#info = info;
    this.#view = view;
    this.#geometry = geometry;
    view.pieces.forEach((piece, index) => piece && this.#add(piece, index));
  }

  /** @param {View} view @param {boolean} maySlide Whether pieces travel in this game. */
  show(view, maySlide) {
    this.#view = view;
    /** @type {Set<Standing>} */
    const gone = new Set();
    for (const [index, standing] of this.#standing) {
      if (standing.kind === kindOf(view.pieces[index])) continue;
      gone.add(standing);
      this.#standing.delete(index);
    }
    view.pieces.forEach((piece, index) => {
      if (!piece || this.#standing.has(index)) return;
      const home = this.#geometry.point(cellAt(view, index));
      const distance = (/** @type {Standing} */ it) =>
        Math.hypot(it.home.x - home.x, it.home.y - home.y);
      const alike = [...gone].filter(({ kind }) => maySlide && kind === kindOf(piece));
      const [nearest] = alike.sort((one, other) => distance(one) - distance(other));
      if (gone.delete(nearest)) {
        this.#standing.set(index, { ...nearest, home });
        this.#slide(nearest.element, home);
      } else {
        animate(this.#add(piece, index), { opacity: [0, 1] }, MILLISECONDS / 2);
      }
    });
    for (const { element } of gone) {
      animate(element, { opacity: [1, 0] }).then(() => element.remove());
    }
  }

  /** Holds the piece of `cell` at `point`. @param {Cell} cell @param {Point} point */
  carry(cell, point) {
    const element = this.#standing.get(indexOf(this.#view, cell))?.element;
    if (!element) return;
    if (element.nextSibling) this.element.append(element);
    element.classList.add("carried");
    element.style.transform = translation(point);
  }

  /** Returns any carried piece to its cell. */
  putBack() {
    for (const { element, home } of this.#standing.values()) {
      if (element.classList.contains("carried")) this.#slide(element, home);
    }
  }

  /** @param {Piece} piece @param {number} index */
  #add(piece, index) {
    const isFar = (piece.side === "second") !== this.#geometry.isFlipped;
    const drawing = figure(piece, this.#info, isFar && preferences.turnFarSide);
    const element = svg("g", { class: "piece" }, drawing);
    const home = this.#geometry.point(cellAt(this.#view, index));
    element.style.transform = translation(home);
    this.element.append(element);
    this.#standing.set(index, { kind: kindOf(piece), element, home });
    return element;
  }

  /** @param {SVGGElement} element @param {Point} to */
  #slide(element, to) {
    const from = element.style.transform;
    element.classList.remove("carried");
    element.style.transform = translation(to);
    this.element.append(element);
    animate(element, { transform: [from, translation(to)] });
  }
}
