// One search in the viewer: its controls, its board and its tree. What is particular to either
// search comes from a `Method`.

/** @import { Branch, Fork, Reply, Report, Request, ShownMove, Snapshot } from "../types.js" */
/** @import { Child } from "../dom.js" */
import { valuesOf } from "../dialogs.js";
import { fill, html, write } from "../dom.js";
import { button, enable } from "../icons.js";
import { sentence, t } from "../words.js";
import { numberField } from "./fields.js";
import { Sketch } from "./sketch.js";
import { Tree } from "./tree.js";

/**
 * @typedef {Record<string, string>} Values
 * @typedef {object} Scene
 * @property {Snapshot} snapshot
 * @property {boolean} isFlipped
 * @property {(request: Request) => Promise<Reply>} request
 * @property {number} mostSeconds
 * @typedef {object} Spent The nodes or simulations behind a tree.
 * @property {number} work All of them.
 * @property {number} earlier Those of the depths before the one on show.
 * @typedef {object} Moment What there is to see after some steps.
 * @property {string} words
 * @property {Fork} tree
 * @property {Spent} spent
 * @property {ShownMove[]} line The moves to put on the board. With none, it shows where work went.
 * @property {number} inTree How far down the tree's current line the search has come.
 * @property {Child[]} extras
 * @typedef {object} Method
 * @property {string} title
 * @property {string} unit What the search counts.
 * @property {number} phases The steps that make one of those.
 * @property {HTMLElement[]} fields
 * @property {string[]} headings
 * @property {number} workColumn Which of those is over the count.
 * @property {string} ownWork What a position's work went on, if not on its moves.
 * @property {boolean} isRanked Whether moves are listed by work, and not in the search's order.
 * @property {(values: Values) => string} player
 * @property {(values: Values) => number} most The count at which it ends, at the latest.
 * @property {(branch: Branch, mostWork: number) => Child[]} cells
 * @property {(report: Report, step: number, values: Values, isOver: boolean) => Moment} moment
 */

/** The milliseconds between steps while it plays. */
const TEMPO = 650;

export class Pane {
  #step = 1;
  #stepShown = 1;
  /** The last step, once the search is known to end there. */
  #end = Infinity;
  /** Tells the latest request from those that it has overtaken. */
  #version = 0;
  /** @type {{ key: string, report: Report } | undefined} */
  #known;
  /** @type {symbol | null} */
  #playing = null;
  #words = html("p", { class: "moment", role: "status" });
  #extras = html("div", { class: "extras" });
  #play = button("play", t("Play", {}, "animation"), () => this.#playOn());
  #pause = button("pause", t("Pause"), () => this.#stop());
  #forward;
  #settings;
  #method;
  #scene;
  #sketch;
  #tree;

  /** @param {Method} method @param {Scene} scene */
  constructor(method, scene) {
    this.#method = method;
    this.#scene = scene;
    this.#sketch = new Sketch(scene);
    this.#tree = new Tree(method, scene.snapshot.info, (line) =>
      this.#sketch.show(line, line.length),
    );
    const seed = numberField("seed", t("Seed"), 1, 0, 1e9);
    const onchange = () => this.#settings.reportValidity() && this.#jump(1, true);
    const onsubmit = (/** @type {Event} */ event) => event.preventDefault();
    this.#settings = html(
      "form",
      { class: "settings", onchange, onsubmit },
      ...method.fields,
      seed,
    );

    const run = (/** @type {Event} */ event) => {
      event.preventDefault();
      const done = Math.floor(this.#step / method.phases);
      this.#jump((done + Number(valuesOf(runner).count)) * method.phases);
    };
    const count = numberField("count", method.unit, 100, 1, 1e7);
    const runner = html("form", { onsubmit: run }, html("button", {}, t("Run")), count);
    this.#forward = [
      button("next", t("Step"), () => this.#jump(this.#step + 1), "primary"),
      button("last", t("To the end"), () => this.#jump(Infinity), "bare"),
    ];
    const controls = html(
      "div",
      { class: "controls" },
      button("restart", t("Reset"), () => this.#jump(1), "bare"),
      button("previous", t("Step back"), () => this.#jump(this.#step - 1), "bare"),
      ...[...this.#forward, this.#play, this.#pause, runner],
    );
    this.#pause.hidden = true;
    this.element = html(
      "section",
      { class: "pane", "aria-label": method.title },
      html("h3", {}, method.title),
      ...[this.#settings, controls, this.#words],
      html(
        "div",
        { class: "sides" },
        html("div", {}, this.#sketch.element, this.#extras),
        this.#tree.element,
      ),
    );
  }

  /** @param {boolean} isShown */
  reveal(isShown) {
    this.element.hidden = !isShown;
    if (!isShown) this.#stop();
    else if (!this.#known) this.#jump(1);
  }

  /** @param {number} step */
  #jump(step, isAnotherSearch = false) {
    if (isAnotherSearch) this.#end = Infinity;
    this.#stop();
    this.#goTo(step);
  }

  async #playOn() {
    const playing = Symbol();
    this.#setPlaying(playing);
    while (this.#playing === playing && this.element.isConnected && this.#step < this.#end) {
      await this.#goTo(this.#step + 1);
      await new Promise((resolve) => setTimeout(resolve, TEMPO));
    }
    if (this.#playing === playing) this.#stop();
  }

  #stop() {
    this.#setPlaying(null);
  }

  /** @param {symbol | null} playing */
  #setPlaying(playing) {
    const hadFocus = [this.#play, this.#pause].some((it) => it === document.activeElement);
    this.#playing = playing;
    [this.#play.hidden, this.#pause.hidden] = [!!playing, !playing];
    if (hadFocus) (playing ? this.#pause : this.#play).focus();
  }

  /** One request is out at a time, however fast a person clicks. @param {number} wanted */
  async #goTo(wanted) {
    if (!this.#settings.reportValidity()) return;
    const last = this.#method.most(valuesOf(this.#settings)) * this.#method.phases;
    this.#step = Math.max(Math.min(wanted, this.#end, last), 1);
    this.#version += 1;
    if (this.element.ariaBusy) return;
    this.element.ariaBusy = "true";
    for (let shown = 0; shown !== this.#version;) {
      shown = this.#version;
      await this.#refresh();
    }
    this.element.ariaBusy = null;
  }

  async #refresh() {
    const [method, version, values] = [this.#method, this.#version, valuesOf(this.#settings)];
    const steps = Math.ceil(this.#step / method.phases);
    const watch = { player: method.player(values), seed: Number(values.seed), steps };
    const key = JSON.stringify(watch);
    if (this.#known?.key !== key) {
      const reply = await this.#scene.request({
        ask: "command",
        command: { do: "watch", ...watch },
      });
      if (reply.is === "refused") write(this.#words, sentence(reply.reason));
      if (reply.is !== "watched") return this.#stop();
      this.#known = { key, report: reply.report };
    }
    if (version !== this.#version) return;

    const { report } = this.#known;
    const isOutOfTime = report.elapsed.secs >= this.#scene.mostSeconds;
    // A search that ends by itself is seen to have done so only when asked for one step more.
    if (report.nodes < steps) this.#step = this.#end = report.nodes * method.phases + 1;
    else if (steps === method.most(values)) this.#end = steps * method.phases;
    const moment = method.moment(report, this.#step, values, report.nodes < steps && !isOutOfTime);
    const seconds = this.#scene.mostSeconds;
    const limit = t(" A page may search for {seconds} seconds at most.", { seconds });
    write(this.#words, moment.words + (isOutOfTime ? limit : ""));
    fill(this.#extras, ...moment.extras);
    [...this.#forward, this.#play].forEach((it) => enable(it, this.#step < this.#end));
    // After a leap, the root's moves matter more than the line that happened to be tried last.
    const isLeap = moment.line.length === 0 && Math.abs(this.#step - this.#stepShown) > 1;
    this.#stepShown = this.#step;
    this.#tree.show(moment.tree, moment.spent, isLeap ? 0 : moment.inTree);
    await this.#sketch.show(moment.line, moment.inTree, moment.tree);
  }
}
