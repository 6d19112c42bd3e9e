// The screen of a game in play. It is built once, and then each part follows the desk's tables.

/** @import { Catalogue, Cell, LegalMove, Offer, Side, Table } from "../types.js" */
import { Board } from "../board/board.js";
import { nameOf } from "../board/cells.js";
import { ask, command } from "../desk.js";
import { answer, isDialogOpen, openDialog, put } from "../dialogs.js";
import { announce, fill, find, holdFocus, html } from "../dom.js";
import { button } from "../icons.js";
import { preferences } from "../preferences.js";
import { save } from "../saves.js";
import { openSettings } from "../settings.js";
import { askForPlayer } from "../setup.js";
import { SIDES, people } from "../sides.js";
import { say, t } from "../words.js";
import { analysis } from "./analysis.js";
import { goTo, moveList } from "./moves.js";
import { tell } from "./news.js";
import { review } from "./review.js";
import { seat } from "./seat.js";
import { status } from "./status.js";
import { moveField, showKeys, tools } from "./tools.js";

/** @param {LegalMove[]} moves */
function play(moves) {
  const choose = (/** @type {LegalMove} */ { text }) => ask({ ask: "move", text });
  if (moves.length === 1) return choose(moves[0]);
  const choices = moves.map((move) =>
    answer(move.gesture.label ? say(move.gesture.label) : move.text, () => choose(move)),
  );
  openDialog(t("Which move?"), html("div", { class: "list" }, ...choices));
}

export class GameScreen {
  /** @type {{ show: (table: Table) => void }[]} */
  #parts = [];
  /** @type {Board | undefined} */
  #board;
  #status = status();
  #catalogue;
  #isFlipped;
  #leave;

  /** @param {Catalogue} catalogue @param {Table} table @param {boolean | undefined} isFlipped
   * @param {() => void} leave */
  constructor(catalogue, table, isFlipped, leave) {
    const { snapshot } = table;
    this.table = table;
    this.#catalogue = catalogue;
    this.#leave = leave;
    this.#isFlipped =
      isFlipped ?? (snapshot.info.face_to_face && people(snapshot).join() === "second");
    this.build();
    this.#save();
    announce(`${say(table.title)}. ${say(table.headline)}`);
  }

  /** Draws everything afresh, as a new language or preference needs. The focus keeps its place. */
  build() {
    const [catalogue, { snapshot, title }] = [this.#catalogue, this.table];
    const returnFocus = holdFocus();
    /** @type {Offer} */
    const offer = catalogue.games.find(({ info }) => info.name === snapshot.info.name) ?? snapshot;
    const listener = {
      play,
      explain: (/** @type {Cell[]} */ cells) => command({ do: "explain", cells }),
      aim: (/** @type {Cell | null} */ cell) => {
        const name = cell && nameOf(snapshot.view, cell);
        this.#status.interject(name ? t("Tap {name} again to play it", { name }) : "");
      },
    };
    const board = new Board(snapshot, offer, this.#isFlipped, listener, this.#board?.grid.cursor);
    const [near, far] = SIDES.map((_, index) => {
      /** @type {Side} */
      const side = SIDES[this.#isFlipped ? 1 - index : index];
      const change = () => {
        const { snapshot, playing_on } = this.table;
        if (!snapshot.is_reading) askForPlayer(catalogue, this.table, side);
        else if (playing_on) put(playing_on);
      };
      return seat(offer, side, index ? "far" : "near", change);
    });
    const studies = [review(), analysis()];
    const parts = [
      far,
      near,
      this.#status,
      moveList(),
      moveField(),
      tools(
        catalogue,
        offer,
        this.table,
        () => this.#flip(),
        () => this.#watch(),
      ),
    ];
    const settings = () => openSettings([offer.view], this.table.snapshot);
    const header = html(
      "header",
      {},
      button("back", t("All games"), this.#leave, "bare"),
      html("h1", { tabindex: -1 }, say(title)),
      button("settings", t("Settings"), settings, "bare"),
    );
    const screen = html(
      "div",
      { class: "game" },
      header,
      board.element,
      ...parts.map((it) => it.element),
      html("div", { class: "study" }, ...studies.map((it) => it.element)),
    );
    screen.style.setProperty("--ratio", `${board.ratio}`);
    screen.classList.toggle("facing", preferences.turnFarSide);
    fill(find("main"), screen);
    [this.#board, this.#parts] = [board, [...parts, ...studies]];
    this.#draw();
    returnFocus();
  }

  /** @param {Table} table */
  show(table) {
    const before = this.table;
    this.table = table;
    const [was, now] = [before.snapshot, table.snapshot];
    const isNews = table.saved || now.ply !== was.ply || now.paused !== was.paused;
    if (isNews || (now.hint && !was.hint) || !now.review !== !was.review)
      this.#status.interject("");
    const isPersonsMove = now.ply === was.ply + 1 && people(now).includes(was.turn);
    if (isNews || JSON.stringify(table.bookmark) !== JSON.stringify(before.bookmark))
      this.#save(isPersonsMove || was.is_reading);
    this.#draw();
    tell(before, table);
  }

  /** @param {string} reason */
  refuse(reason) {
    this.#board?.cancel();
    this.#status.interject(reason);
  }

  /** The keys that work anywhere on the screen. @param {KeyboardEvent} event */
  press(event) {
    const isTaken =
      event.defaultPrevented || event.target instanceof HTMLInputElement || isDialogOpen();
    if (isTaken || event.altKey || event.ctrlKey || event.metaKey) return;
    const { ply, moves, analysis } = this.table.snapshot;
    /** @type {Record<string, (() => void) | undefined>} */
    const keys = {
      arrowleft: () => goTo(ply - 1),
      arrowright: () => goTo(ply + 1),
      home: () => goTo(0),
      end: () => goTo(moves.length),
      u: () => command({ do: "undo" }),
      r: () => command({ do: "redo" }),
      h: () => command({ do: "hint" }),
      a: () => command({ do: "analyse", on: !analysis }),
      f: () => this.#flip(),
      "?": showKeys,
    };
    const act = keys[event.key.toLowerCase()];
    if (act) event.preventDefault();
    act?.();
  }

  #draw() {
    this.#board?.show(this.table.snapshot);
    this.#parts.forEach((part) => part.show(this.table));
    document.title = `${say(this.table.headline)} · ${say(this.table.snapshot.info.title)}`;
  }

  async #watch() {
    command({ do: "analyse", on: false });
    if (this.table.snapshot.thinking) command({ do: "pause", paused: true });
    const { openViewer } = await import("../viewer/viewer.js");
    await openViewer(this.#catalogue, () => this.table.snapshot, this.#isFlipped);
  }

  #flip() {
    this.#isFlipped = !this.#isFlipped;
    this.build();
    this.#save();
  }

  #save(isPersonsDoing = false) {
    if (save(this.table, this.#isFlipped, isPersonsDoing)) return;
    this.#status.interject(t("This browser cannot autosave. Download the game to keep it."));
  }
}
