// The board as keyboards and screen readers know it: a grid of named cells, with a cursor.

/** @import { Cell, Snapshot, State } from "../types.js" */
/** @import { Geometry } from "./geometry.js" */
import { svg } from "../dom.js";
import { of } from "../sides.js";
import { say, t } from "../words.js";
import { cellAt, indexOf, nameOf, pieceOn, same } from "./cells.js";
import { STEP } from "./geometry.js";
import { BRACKETS } from "./marks.js";

/** @type {Record<string, [right: number, down: number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** A cell as the board's labels have it. Where each side has its own, they are the near side's.
 * @param {State} state @param {Cell} cell */
function spokenName({ snapshot: { view, notation }, is_flipped }, cell) {
  const file = notation?.column_labels?.[is_flipped ? 1 : 0][cell.column];
  const rank = is_flipped ? view.rows - cell.row : cell.row + 1;
  return file ? t("file {file}, rank {rank}", { file, rank }) : nameOf(view, cell);
}

/** @param {State} state @param {Cell} cell @param {boolean} isTarget */
function describe(state, cell, isTarget) {
  const { view, info } = state.snapshot;
  const piece = pieceOn(view, cell);
  const remarks = view.marks
    .filter((mark) => same(mark.cell, cell))
    .map(({ kind }) => {
      if (typeof kind === "object") return say(kind.forbidden);
      return kind === "check" ? t("in check") : t("winning line");
    });
  const owned = piece && `${say(of(info.sides, piece.side).name)} ${say(piece.name)}`;
  const parts = [spokenName(state, cell), owned, ...remarks, isTarget && t("can move here")];
  return parts.filter(Boolean).join(", ");
}

export class Grid {
  element = svg("svg", { class: "grid", role: "grid", tabindex: 0 });
  #marker = svg("path", { class: "cursor", d: BRACKETS, "aria-hidden": "true" });
  #cells;
  #geometry;
  #view;

  /** @param {Snapshot} snapshot @param {Geometry} geometry @param {Cell} [cursor] */
  constructor({ view, info }, geometry, cursor) {
    this.#geometry = geometry;
    this.#view = view;
    this.#cells = view.pieces.map((_, index) => {
      const { x, y } = geometry.point(cellAt(view, index));
      const box = { x: x - STEP / 2, y: y - STEP / 2, width: STEP, height: STEP };
      return svg("rect", {
        ...box,
        role: "gridcell",
        id: `cell-${nameOf(view, cellAt(view, index))}`,
      });
    });
    const rows = Array.from({ length: view.rows }, (_, row) => {
      const cells = this.#cells.slice(row * view.columns, (row + 1) * view.columns);
      return svg("g", { role: "row" }, ...(geometry.isFlipped ? cells.reverse() : cells));
    });
    this.element.append(...(geometry.isFlipped ? rows : rows.reverse()), this.#marker);
    this.element.setAttribute("viewBox", geometry.viewBox);
    this.element.setAttribute("aria-label", t("{title} board", { title: say(info.title) }));
    this.cursor = cursor ?? { column: view.columns >> 1, row: view.rows >> 1 };
    this.moveCursor(this.cursor);
  }

  /** @param {State} state */
  show(state) {
    const { snapshot, selection } = state;
    this.#cells.forEach((element, index) => {
      const cell = cellAt(snapshot.view, index);
      const among = (/** @type {Cell[]} */ cells) => cells.some((it) => same(it, cell));
      const label = describe(state, cell, selection.cells.length > 0 && among(selection.targets));
      if (element.ariaLabel !== label) element.ariaLabel = label;
      element.ariaSelected = among(selection.cells) ? "true" : null;
      element.ariaCurrent = among(snapshot.last_move) ? "true" : null;
    });
  }

  /** @param {Cell} cell */
  moveCursor(cell) {
    this.cursor = cell;
    this.#marker.setAttribute("transform", this.#geometry.onto(cell));
    this.element.setAttribute("aria-activedescendant", this.#cells[indexOf(this.#view, cell)].id);
  }

  /** @param {EventTarget | null} target */
  cellOf(target) {
    const index = this.#cells.findIndex((it) => it === target);
    return index < 0 ? null : cellAt(this.#view, index);
  }

  /** Whether `key` is an arrow. @param {string} key */
  steer(key) {
    if (!Object.hasOwn(ARROWS, key)) return false;
    const [[right, down], { x, y }] = [ARROWS[key], this.#geometry.point(this.cursor)];
    this.moveCursor(
      this.#geometry.cell({ x: x + right * STEP, y: y + down * STEP }) ?? this.cursor,
    );
    return true;
  }
}
