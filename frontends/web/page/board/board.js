// The board in play: its layers, and the presses, drags and keys that the session is told of.

/** @import { Cell, Offer, State, View } from "../types.js" */
import { act } from "../controller.js";
import { fill, html, svg } from "../dom.js";
import { preferences } from "../preferences.js";
import { advice } from "./advice.js";
import { STEP, pieceOn, same } from "./cells.js";
import { Geometry, planOf } from "./geometry.js";
import { Grid } from "./grid.js";
import { choice, overPieces, shape, underPieces } from "./marks.js";
import { alone, counts } from "./heaps.js";
import { emblem } from "./picture.js";
import { Pieces } from "./pieces.js";
import { labels, surface } from "./surface.js";

/** A fingertip covers several cells smaller than this, in CSS pixels. */
const FINGER = 32;
/** A press that strays further than this, in CSS pixels, is a drag. */
const SLACK = 5;
/** A click within this many milliseconds of a press is the same press. */
const ECHO = 600;

/** Whether the screen is a phone's, held upright. */
export const upright = matchMedia("(orientation: portrait) and (max-width: 30rem)");

/** @param {PointerEvent} one @param {PointerEvent} other */
function distance(one, other) {
  return Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
}

export class Board {
  #paint = svg("g");
  #under = svg("g");
  #over = svg("g");
  #advice = svg("g");
  #choice = svg("g");
  #preview = svg("g");
  /** @type {{ cell: Cell, event: PointerEvent, isDrag: boolean } | null} */
  #press = null;
  /** The cell under the mouse or the keyboard's cursor. @type {Cell | null} */
  #hover = null;
  /** When a pointer was last lifted. */
  #lifted = -Infinity;
  /** What is drawn, to tell a change by. */
  #drawn = { paint: "", turn: "", position: "", selection: "" };
  /** The board as it was before the move in hand was begun. */
  #settled;
  #plan;
  #state;
  #offer;
  #geometry;
  #pieces;

  /** @param {State} state @param {Offer} offer @param {Cell} [cursor] */
  constructor(state, offer, cursor) {
    const { snapshot, is_flipped } = state;
    const geometry = new Geometry(snapshot.view, is_flipped, upright.matches);
    this.#plan = planOf(snapshot.view);
    this.#settled = snapshot.view;
    this.#state = state;
    this.#offer = offer;
    this.#geometry = geometry;
    this.#pieces = new Pieces(snapshot.info, snapshot.view, geometry);
    this.grid = new Grid(snapshot, geometry, cursor);
    this.ratio = geometry.width / geometry.height;
    const layers = [this.#paint, this.#under, this.#choice, this.#pieces.element, this.#over];
    const traits = { viewBox: geometry.viewBox, "aria-hidden": "true" };
    const drawing = svg("svg", traits, ...layers, this.#advice, this.#preview);
    this.element = html("div", { class: "board" }, drawing, this.grid.element);

    const grid = this.grid.element;
    grid.onpointerdown = (event) => this.#pressDown(event);
    grid.onpointermove = (event) => this.#pointerMoved(event);
    grid.onpointerup = (event) => this.#pressUp(event);
    grid.onpointercancel = () => this.#cancel();
    grid.onpointerleave = () => this.#showPreview(null);
    // A click leaves the focus alone, so that the arrow keys still step through the game.
    grid.onmousedown = (event) => event.preventDefault();
    grid.onclick = (event) => this.#activate(event);
    grid.onkeydown = (event) => this.#key(event);
  }

  /** Whether it has the sites of `view`, and lies as the screen now needs. @param {View} view */
  fits(view) {
    const { isOnEnd, mayStandOnEnd } = this.#geometry;
    return planOf(view) === this.#plan && isOnEnd === (mayStandOnEnd && upright.matches);
  }

  /** @param {State} state */
  show(state) {
    const { snapshot } = state;
    const { view, info, notation, moves, ply, legal } = snapshot;
    const names = notation?.column_labels ?? null;
    const paint = JSON.stringify([view.decorations, view.layout, names]);
    const turn = JSON.stringify([ply, moves[ply - 1]?.text, legal.length]);
    const position = turn + JSON.stringify(view);
    const selection = paint + position + JSON.stringify(state.selection);
    const made = [...moves, ...this.#state.snapshot.moves, state.selection, this.#state.selection];
    const maySlide = made.some((it) => it.cells.length > 1);
    if (state.selection.cells.length === 0) this.#settled = view;
    this.#state = state;
    if (paint !== this.#drawn.paint) {
      fill(this.#paint, surface(view, info, this.#geometry), labels(view, this.#geometry, names));
    }
    if (position !== this.#drawn.position) {
      this.#pieces.show(view, maySlide);
      fill(this.#under, ...underPieces(snapshot, this.#geometry));
      fill(this.#over, ...counts(view, this.#geometry), ...overPieces(snapshot, this.#geometry));
    }
    // A press was meant for the turn that it began in.
    if (turn !== this.#drawn.turn) [this.#hover, this.#press] = [null, null];
    if (selection !== this.#drawn.selection) {
      fill(this.#choice, ...choice(state, this.#geometry));
      this.grid.show(state);
      this.#showPreview(this.#hover);
    }
    // A piece that was dropped has waited there for this answer.
    if (!this.#press || !this.#isHeld(this.#press.cell)) this.putBack();
    fill(this.#advice, ...advice(snapshot, this.#geometry));
    this.#drawn = { paint, turn, position, selection };
  }

  /** Returns a piece that is being dragged to its cell. */
  putBack() {
    this.#pieces.putBack();
  }

  #cancel() {
    this.#press = null;
    act({ do: "deselect" });
  }

  /** @param {Cell} cell */
  #isHeld(cell) {
    return same(this.#state.selection.cells.at(-1), cell);
  }

  /** Shows faintly what a click on `hover` would do, or else a second tap. @param {Cell | null} hover */
  #showPreview(hover) {
    const { view, info, turn, legal } = this.#state.snapshot;
    const { aim, live, cells } = this.#state.selection;
    const found = live.find(([cell]) => same(cell, hover ?? aim));
    const move = legal[found?.[1] ?? -1];
    this.#hover = hover;
    this.element.classList.toggle("live", !!found);
    const to = move ? move.gesture.cells.at(-1) : found?.[0];
    if (!to || (!move && pieceOn(view, to))) return fill(this.#preview);
    // Only a first step surely brings a piece. A later one may take a piece, or shoot an arrow.
    const piece = cells.length
      ? cells.length === 1 && pieceOn(this.#settled, cells[0])
      : !pieceOn(view, to) && emblem(this.#offer, turn);
    const geometry = this.#geometry;
    const ghost = piece && !this.#press?.isDrag && alone(piece, to, info, geometry);
    fill(
      this.#preview,
      aim && shape(geometry, to, "sights", "M0-60v-140M60 0h140M0 60v140M-60 0h-140"),
      piece
        ? ghost && svg("g", { class: "ghost" }, ghost)
        : shape(geometry, to, "hover", geometry.outline(to, 3)),
    );
  }

  /** Measured afresh each time, so that no resize or zoom can make it stale. @param {PointerEvent} event */
  #locate({ clientX, clientY }) {
    const toScreen = this.grid.element.getScreenCTM() ?? new DOMMatrix();
    const point = new DOMPoint(clientX, clientY).matrixTransform(toScreen.inverse());
    const cell = this.#geometry.cell(point);
    // An edge has the dots and areas beside it to itself.
    const size = cell && this.#geometry.place(cell)?.ends ? Math.SQRT2 * STEP : STEP;
    return { point, cell, pixels: toScreen.a * size };
  }

  /** A piece is picked up as the press begins. All else waits for its end. @param {PointerEvent} event */
  #pressDown(event) {
    const { cell } = this.#locate(event);
    if (!cell || event.button !== 0 || !event.isPrimary) return this.#cancel();
    this.#press = { cell, event, isDrag: false };
    act({ do: "press", ...cell });
    this.grid.moveCursor(cell);
    this.grid.element.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #pointerMoved(event) {
    const [{ point, cell }, press] = [this.#locate(event), this.#press];
    if (press && this.#isHeld(press.cell)) {
      press.isDrag ||= distance(event, press.event) > SLACK;
      if (press.isDrag) this.#pieces.carry(press.cell, point);
    }
    if (event.pointerType !== "touch") this.#showPreview(cell);
  }

  /** @param {PointerEvent} event */
  #pressUp(event) {
    const [{ cell, pixels }, press] = [this.#locate(event), this.#press];
    this.#press = null;
    this.#lifted = event.timeStamp;
    if (!press) return;
    const isFiddly = event.pointerType === "touch" && pixels < FINGER && preferences.confirm;
    // A finger rolls a little as it lifts.
    if (same(cell, press.cell) || distance(event, press.event) < 2 * SLACK) {
      if (press.isDrag) this.putBack();
      else act({ do: isFiddly ? "aim" : "click", ...press.cell });
    } else if (cell) {
      if (press.isDrag) this.#pieces.carry(press.cell, this.#geometry.point(cell));
      act({ do: "drag", from: press.cell, to: cell });
    } else this.#cancel();
  }

  /** A screen reader may click a cell with no pointer. @param {MouseEvent} event */
  #activate(event) {
    const cell = this.grid.cellOf(event.target);
    if (cell && event.timeStamp - this.#lifted > ECHO) act({ do: "click", ...cell });
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === "Enter" || event.key === " ") act({ do: "click", ...this.grid.cursor });
    else if (event.key === "Escape") this.#cancel();
    else if (this.grid.steer(event.key)) this.#showPreview(this.grid.cursor);
    else return;
    event.preventDefault();
  }
}
