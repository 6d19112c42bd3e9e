// The board in play: its layers, and the clicks, drags and keys that make moves on it.

/** @import { Cell, LegalMove, Offer, Snapshot } from "../types.js" */
import { fill, html, svg } from "../dom.js";
import { preferences } from "../preferences.js";
import { advice } from "./advice.js";
import { pieceOn, same } from "./cells.js";
import { figure } from "./figures.js";
import { Geometry, STEP } from "./geometry.js";
import { completed, interpret } from "./gestures.js";
import { Grid } from "./grid.js";
import { choice, overPieces, shape, underPieces } from "./marks.js";
import { emblem } from "./picture.js";
import { Pieces } from "./pieces.js";
import { labels, surface } from "./surface.js";

/**
 * @typedef {object} Listener
 * @property {(moves: LegalMove[]) => void} play Clicks made one of these moves.
 * @property {(cells: Cell[]) => void} explain They made none.
 * @property {(cell: Cell | null) => void} aim A tap here waits for a second, or none does any more.
 */

/** A fingertip covers several cells smaller than this, in CSS pixels. */
const FINGER = 32;
/** A press that strays further than this, in CSS pixels, is a drag. */
const SLACK = 5;
/** A click within this many milliseconds of a press is the same press. */
const ECHO = 600;

export class Board {
  #paint = svg("g");
  #under = svg("g");
  #over = svg("g");
  #advice = svg("g");
  #choice = svg("g");
  #preview = svg("g");
  /** The start of a move. @type {Cell[]} */
  #clicks = [];
  /** The cell that a second tap would play. @type {Cell | null} */
  #aim = null;
  /** @type {{ cell: Cell, event: PointerEvent, hasActed: boolean, isDrag: boolean } | null} */
  #press = null;
  /** When a pointer was last lifted. */
  #lifted = -Infinity;
  /** What is drawn, to tell a change by. */
  #drawn = { paint: "", position: "" };
  #snapshot;
  #offer;
  #listener;
  #geometry;
  #pieces;

  /** @param {Snapshot} snapshot @param {Offer} offer @param {boolean} isFlipped
   * @param {Listener} listener @param {Cell} [cursor] */
  constructor(snapshot, offer, isFlipped, listener, cursor) {
    const geometry = new Geometry(snapshot.view, isFlipped);
    this.#snapshot = snapshot;
    this.#offer = offer;
    this.#listener = listener;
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
    grid.onpointercancel = () => this.cancel();
    grid.onpointerleave = () => this.#showPreview(this.#aim);
    // A click leaves the focus alone, so that the arrow keys still step through the game.
    grid.onmousedown = (event) => event.preventDefault();
    grid.onclick = (event) => this.#activate(event);
    grid.onkeydown = (event) => this.#key(event);
  }

  /** @param {Snapshot} snapshot */
  show(snapshot) {
    const { view, notation, moves, ply, legal } = snapshot;
    const names = notation?.column_labels ?? null;
    const paint = JSON.stringify([view.decorations, names]);
    const position = JSON.stringify([view, ply, legal.length]);
    const maySlide = [...moves, ...this.#snapshot.moves].some(({ cells }) => cells.length > 1);
    this.#snapshot = snapshot;
    if (paint !== this.#drawn.paint) {
      fill(this.#paint, surface(view, this.#geometry), labels(view, this.#geometry, names));
    }
    if (position !== this.#drawn.position) {
      this.#pieces.show(view, maySlide);
      fill(this.#under, ...underPieces(snapshot, this.#geometry));
      fill(this.#over, ...overPieces(snapshot, this.#geometry));
      this.cancel();
    }
    fill(this.#advice, ...advice(snapshot, this.#geometry));
    this.#drawn = { paint, position };
  }

  /** Forgets the move being made. */
  cancel() {
    this.#press = null;
    this.#pieces.putBack();
    this.#select([]);
  }

  /** @param {Cell[]} clicks */
  #select(clicks, aim = /** @type {Cell | null} */ (null)) {
    if (aim || this.#aim) this.#listener.aim(aim);
    this.#clicks = clicks;
    this.#aim = aim;
    fill(this.#choice, ...choice(this.#snapshot, clicks, this.#geometry));
    this.grid.show(this.#snapshot, clicks);
    this.#showPreview(aim);
  }

  /** @param {Cell} cell */
  #click(cell, needsSecondTap = false) {
    const meaning = interpret(this.#snapshot, this.#clicks, cell);
    const isPlacement = "moves" in meaning && this.#clicks.length === 0;
    if (isPlacement && needsSecondTap && !same(cell, this.#aim)) return this.#select([], cell);
    this.#select("clicks" in meaning ? meaning.clicks : []);
    if ("moves" in meaning) this.#listener.play(meaning.moves);
    if ("refused" in meaning) this.#listener.explain(meaning.refused);
  }

  /** Shows faintly what a click on `cell` would do. @param {Cell | null} cell */
  #showPreview(cell) {
    const { view, info, turn } = this.#snapshot;
    const [move] = cell ? completed(this.#snapshot, this.#clicks, cell) : [];
    const isLive = cell && !("refused" in interpret(this.#snapshot, this.#clicks, cell));
    this.element.classList.toggle("live", !!isLive);
    if (!move) return fill(this.#preview);
    const { cells } = move.gesture;
    const [from, to] = [cells[0], cells[cells.length - 1]];
    const piece = (cells.length > 1 && pieceOn(view, from)) || emblem(this.#offer, turn);
    fill(
      this.#preview,
      this.#aim && shape(this.#geometry, to, "sights", "M0-60v-140M60 0h140M0 60v140M-60 0h-140"),
      this.#press?.isDrag
        ? null
        : svg("g", { class: "ghost", transform: this.#geometry.onto(to) }, figure(piece, info)),
    );
  }

  /** Measured afresh each time, so that no resize or zoom can make it stale. @param {PointerEvent} event */
  #locate({ clientX, clientY }) {
    const toScreen = this.grid.element.getScreenCTM() ?? new DOMMatrix();
    const point = new DOMPoint(clientX, clientY).matrixTransform(toScreen.inverse());
    return { point, cell: this.#geometry.cell(point), pixels: toScreen.a * STEP };
  }

  /** A piece is picked up as the press begins. All else waits for its end. @param {PointerEvent} event */
  #pressDown(event) {
    const { cell } = this.#locate(event);
    if (!cell || event.button !== 0 || !event.isPrimary) return this.cancel();
    const meaning = interpret(this.#snapshot, this.#clicks, cell);
    const hasActed = "clicks" in meaning && same(meaning.clicks.at(-1), cell);
    if (hasActed) this.#click(cell);
    this.#press = { cell, event, hasActed, isDrag: false };
    this.grid.moveCursor(cell);
    this.grid.element.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #pointerMoved(event) {
    const [{ point, cell }, press] = [this.#locate(event), this.#press];
    if (press && this.#clicks.length === 1 && same(this.#clicks[0], press.cell)) {
      const { clientX, clientY } = press.event;
      press.isDrag ||= Math.hypot(event.clientX - clientX, event.clientY - clientY) > SLACK;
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
    if (press.isDrag) return this.#drop(press.cell, cell);
    const isFiddly = event.pointerType === "touch" && pixels < FINGER && preferences.confirm;
    // A finger rolls a little as it lifts; a press that slides right away has changed its mind.
    const strayed = Math.hypot(
      event.clientX - press.event.clientX,
      event.clientY - press.event.clientY,
    );
    if (!press.hasActed && (same(cell, press.cell) || strayed < 2 * SLACK))
      this.#click(press.cell, isFiddly);
  }

  /** @param {Cell} from @param {Cell | null} to */
  #drop(from, to) {
    if (!to) return this.cancel();
    if (same(from, to)) return this.#pieces.putBack();
    const meaning = interpret(this.#snapshot, this.#clicks, to);
    if ("clicks" in meaning && meaning.clicks.length === 1)
      return this.#listener.explain([from, to]);
    // A lone move's piece waits where it was dropped for the desk's answer.
    if ("moves" in meaning && meaning.moves.length === 1)
      this.#pieces.carry(from, this.#geometry.point(to));
    else this.#pieces.putBack();
    this.#click(to);
  }

  /** A screen reader may click a cell with no pointer. @param {MouseEvent} event */
  #activate(event) {
    const cell = this.grid.cellOf(event.target);
    if (cell && event.timeStamp - this.#lifted > ECHO) this.#click(cell);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === "Enter" || event.key === " ") this.#click(this.grid.cursor);
    else if (event.key === "Escape") this.cancel();
    else if (this.grid.steer(event.key)) this.#showPreview(this.grid.cursor);
    else return;
    event.preventDefault();
  }
}
