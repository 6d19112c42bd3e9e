// The viewer's board: a line of moves played out, or else a heat map of where the work has gone.

/** @import { Cell, Fork, ShownMove } from "../types.js" */
/** @import { Scene } from "./pane.js" */
import { pointer } from "../board/advice.js";
import { keyOf } from "../board/cells.js";
import { Geometry } from "../board/geometry.js";
import { numbering } from "../board/marks.js";
import { picture } from "../board/picture.js";
import { labels } from "../board/surface.js";
import { fill, html, svg } from "../dom.js";
import { t } from "../words.js";

/** The hottest cells carry their numbers, and the hottest moves their arrows. */
const [NUMBERED, ARROWS] = [12, 3];

export class Sketch {
  #board = html("div");
  #slider = html("input", {
    type: "range",
    min: 0,
    "aria-label": t("Moves on the board"),
  });
  element = html("div", { class: "sketch" }, this.#board, this.#slider);
  /** @type {ShownMove[]} */
  #line = [];
  #inTree = 0;
  /** @type {Fork | undefined} */
  #tree;
  #isFetching = false;
  #scene;
  #geometry;

  /** @param {Scene} scene */
  constructor(scene) {
    this.#scene = scene;
    this.#geometry = new Geometry(scene.snapshot.view, scene.isFlipped);
    this.#slider.oninput = () => this.#draw();
    this.show([], 0);
  }

  /** @param {ShownMove[]} line @param {number} inTree @param {Fork} [tree] */
  show(line, inTree, tree = this.#tree) {
    [this.#line, this.#inTree, this.#tree] = [line, inTree, tree];
    this.#slider.max = `${line.length}`;
    this.#slider.value = this.#slider.max;
    this.#slider.disabled = line.length === 0;
    return this.#draw();
  }

  /** @returns {Promise<void>} */
  async #draw() {
    if (this.#isFetching) return;
    const [whole, plies, { snapshot, request }] = [
      this.#line,
      this.#slider.valueAsNumber,
      this.#scene,
    ];
    const line = whole.slice(0, plies);
    let { view } = snapshot;
    if (plies > 0) {
      this.#isFetching = true;
      const reply = await request({ ask: "look", moves: line.map(({ text }) => text) });
      this.#isFetching = false;
      if (whole !== this.#line || plies !== this.#slider.valueAsNumber) return this.#draw();
      if (reply.is !== "board") return;
      view = reply.view;
    }
    this.#geometry = new Geometry(view, this.#scene.isFlipped);
    const numbers = line.flatMap(({ cells }, index) => {
      const place = cells.length === 1 && numbering(view, snapshot.info, cells[0]);
      if (!place) return [];
      return this.#label(cells[0], `number ${place}`, index + 1);
    });
    // The moves of the tree are pointed out. Of a playout's, that is only the latest, if it travels.
    const isPointed = (/** @type {ShownMove} */ { cells }, /** @type {number} */ index) =>
      cells.length > 1 ? index === plies - 1 || plies <= this.#inTree : index < this.#inTree;
    const pointers = line.filter(isPointed).flatMap(({ cells }) => pointer(cells, this.#geometry));
    const edges = labels(view, this.#geometry, snapshot.notation?.column_labels ?? null);
    const extras = [edges, ...(plies > 0 ? [...pointers, ...numbers] : this.#heat())];
    fill(this.#board, picture({ info: snapshot.info, view }, this.#geometry, extras));
  }

  /** @param {Cell} cell @param {string} name @param {number | string} words */
  #label(cell, name, words) {
    return svg(
      "g",
      { class: name, transform: this.#geometry.onto(cell) },
      svg("text", {}, `${words}`),
    );
  }

  #heat() {
    const busy = (this.#tree?.branches ?? [])
      .filter(({ work }) => work > 0)
      .sort((a, b) => b.work - a.work);
    /** @type {Map<number, { cell: Cell, work: number }>} */
    const targets = new Map();
    for (const { move, work } of busy) {
      const cell = move.cells.at(-1);
      if (!cell) continue;
      targets.set(keyOf(cell), { cell, work: work + (targets.get(keyOf(cell))?.work ?? 0) });
    }
    const spots = [...targets.values()].sort((a, b) => b.work - a.work);
    const glow = spots.map(({ cell, work }) => {
      const opacity = 0.08 + 0.77 * (work / spots[0].work);
      return svg("path", {
        class: "heat",
        d: this.#geometry.outline(cell, 3),
        opacity,
        transform: this.#geometry.onto(cell),
      });
    });
    const travelling = busy.filter(({ move }) => move.cells.length > 1).slice(0, ARROWS);
    const short = new Intl.NumberFormat("en", { notation: "compact" });
    return [
      ...glow,
      ...travelling.flatMap(({ move }) => pointer(move.cells, this.#geometry)),
      ...spots
        .slice(0, NUMBERED)
        .map(({ cell, work }) => this.#label(cell, "heat-count", short.format(work))),
    ];
  }
}
