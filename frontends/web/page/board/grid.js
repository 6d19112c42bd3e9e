// The board as keyboards and screen readers know it: a grid of named cells, with a cursor.

/** @import { Cell, GameInfo, Piece, Site, Snapshot, State } from "../types.js" */
/** @import { Geometry } from "./geometry.js" */
import { svg } from "../dom.js";
import { of } from "../sides.js";
import { say, t } from "../words.js";
import { STEP, holder, nameOf, pieceOn, same, siteOf, sitesOf } from "./cells.js";
import { gap } from "./geometry.js";
import { frame } from "./marks.js";
import { ARROWS, steps } from "./steering.js";

/** A cell by its own name, or as the board's labels have it. Where each side has its own, they are
 * the near side's. @param {State} state @param {Cell} cell */
function spokenName({ snapshot: { view, notation, info }, is_flipped }, cell) {
  const [name, side] = [siteOf(view, cell)?.name, holder(cell)];
  if (name) return say(name);
  if (side) return t("{side}'s hand", { side: say(of(info.sides, side).name) });
  const file = notation?.column_labels?.[is_flipped ? 1 : 0][cell.column];
  const rank = is_flipped ? view.rows - cell.row : cell.row + 1;
  return file ? t("file {file}, rank {rank}", { file, rank }) : nameOf(view, cell);
}

/** @param {Piece} piece @param {GameInfo} info */
function spokenPiece({ side, name, is_neutral }, info) {
  return is_neutral ? say(name) : `${say(of(info.sides, side).name)} ${say(name)}`;
}

/** What a site is, where that is not a place for pieces. @param {State} state @param {Site} site */
function spokenShape(state, { shape }) {
  if (typeof shape === "string") return shape === "dot" ? t("dot") : shape === "area" && t("box");
  const [one, other] = shape.edge.map((end) => spokenName(state, end));
  return t("edge from {one} to {other}", { one, other });
}

/** @param {Snapshot} snapshot @param {Site} site */
function spokenContents({ view, info }, { cell, count, stack = [] }) {
  const [top, names] = [pieceOn(view, cell), stack.map((piece) => spokenPiece(piece, info))];
  if (count !== undefined) return `${holder(cell) ? say(stack[0].name) : names[0]} × ${count}`;
  if (!top || stack.length < 2) return top && spokenPiece(top, info);
  const below = names.slice(0, -1).reverse().join(", ");
  return t("{top} on top of {below}", { top: spokenPiece(top, info), below });
}

/** @param {State} state @param {Site} site @param {boolean} isTarget */
function describe(state, site, isTarget) {
  const [{ view, info }, { cell, region }] = [state.snapshot, site];
  const remarks = view.marks
    .filter((mark) => same(mark.cell, cell))
    .map(({ kind }) => {
      if (typeof kind === "object") return say(kind.forbidden);
      return kind === "check" ? t("in check") : t("winning line");
    });
  const parts = [
    spokenName(state, cell),
    spokenShape(state, site),
    spokenContents(state.snapshot, site),
    region && t("belongs to {side}", { side: say(of(info.sides, region).name) }),
    ...remarks,
    isTarget && t("can move here"),
  ];
  return parts.filter(Boolean).join(", ");
}

export class Grid {
  element = svg("svg", { class: "grid", role: "grid", tabindex: 0 });
  #marker = svg("path", { class: "cursor", "aria-hidden": "true" });
  /** In the order of the sites. */
  #cells;
  /** @type {number[][] | undefined} */
  #steps;
  #geometry;
  #view;

  /** @param {Snapshot} snapshot @param {Geometry} geometry @param {Cell} [cursor] */
  constructor({ view, info }, geometry, cursor) {
    const { places } = geometry;
    this.#geometry = geometry;
    this.#view = view;
    this.#cells = places.map(({ x, y, cell }) => {
      const box = { x: x - STEP / 2, y: y - STEP / 2, width: STEP, height: STEP };
      return svg("rect", { ...box, role: "gridcell", id: `cell-${nameOf(view, cell)}` });
    });
    const inReadingOrder = places.toSorted((one, other) => one.y - other.y || one.x - other.x);
    const rows = [...Map.groupBy(inReadingOrder, ({ cell }) => cell.row).values()].map((row) => {
      const cells = row.sort((one, other) => one.x - other.x);
      return svg(
        "g",
        { role: "row" },
        ...cells.map(({ cell }) => this.#cells[this.#indexOf(cell)]),
      );
    });
    this.element.append(...rows, this.#marker);
    this.element.setAttribute("viewBox", geometry.viewBox);
    this.element.setAttribute("aria-label", t("{title} board", { title: say(info.title) }));
    const middle = geometry.point({ column: view.columns >> 1, row: view.rows >> 1 });
    const [nearest] = places.toSorted((one, other) => gap(one, middle) - gap(other, middle));
    this.cursor = cursor && geometry.place(cursor) ? cursor : nearest.cell;
    this.moveCursor(this.cursor);
  }

  /** @param {Cell} cell */
  #indexOf(cell) {
    return this.#geometry.places.findIndex((it) => same(it.cell, cell));
  }

  /** @param {State} state */
  show(state) {
    const { snapshot, selection } = state;
    sitesOf(snapshot.view).forEach((site, index) => {
      const element = this.#cells[index];
      const among = (/** @type {Cell[]} */ cells) => cells.some((it) => same(it, site.cell));
      const label = describe(state, site, selection.cells.length > 0 && among(selection.targets));
      if (element.ariaLabel !== label) element.ariaLabel = label;
      element.ariaSelected = among(selection.cells) ? "true" : null;
      element.ariaCurrent = among(snapshot.last_move) ? "true" : null;
    });
  }

  /** @param {Cell} cell */
  moveCursor(cell) {
    this.cursor = cell;
    this.#marker.setAttribute("d", frame(this.#geometry, cell));
    this.#marker.setAttribute("transform", this.#geometry.onto(cell));
    this.element.setAttribute("aria-activedescendant", this.#cells[this.#indexOf(cell)].id);
  }

  /** @param {EventTarget | null} target */
  cellOf(target) {
    return this.#geometry.places[this.#cells.findIndex((it) => it === target)]?.cell;
  }

  /** Whether `key` is an arrow. @param {string} key */
  steer(key) {
    if (!ARROWS.includes(key)) return false;
    const { places } = this.#geometry;
    this.#steps ??= steps(places, this.#view.layout?.links ?? []);
    this.moveCursor(places[this.#steps[this.#indexOf(this.cursor)][ARROWS.indexOf(key)]].cell);
    return true;
  }
}
