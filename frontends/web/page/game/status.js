// What is going on: whose move it is, what the computer has found, and at the end the result.

/** @import { Table } from "../types.js" */
import { ask, command } from "../desk.js";
import { put } from "../dialogs.js";
import { fill, html, write } from "../dom.js";
import { say, t } from "../words.js";
import { writeLine } from "./line.js";

/** @param {Table} table */
function detail({ snapshot, note, place, search }) {
  const words = note ?? place;
  if (words) return say(words);
  if (snapshot.outcome) return "";
  if (snapshot.paused) return t("Paused");
  return search ? say(search) : "";
}

/** Left on show, the computer's line would tell a person what to play next. @param {Table} table */
function line({ snapshot: { search, legal, paused }, search: words }) {
  return words && search && legal.length === 0 && !paused ? search.report.line : [];
}

/** Moves that are made by a button, the ways on from an earlier position, and a new game once this
 * one is over. @param {() => Table} latest */
function offers(latest) {
  const { snapshot, playing_on } = latest();
  if (snapshot.outcome && snapshot.is_current && !snapshot.is_reading) {
    return [{ words: t("Play again"), act: () => command({ do: "restart" }) }];
  }
  const askHow = () => {
    const question = latest().playing_on;
    if (question) put(question);
  };
  const playOn = { words: t("Play on…"), act: askHow };
  return [...buttonMoves(snapshot), ...(playing_on && snapshot.is_trying ? [playOn] : [])];
}

/** @param {Table["snapshot"]} snapshot */
function buttonMoves(snapshot) {
  return snapshot.legal
    .filter(({ gesture }) => gesture.cells.length === 0)
    .map(({ gesture, text }) => ({
      words: gesture.label ? say(gesture.label) : text,
      act: () => ask({ ask: "move", text }),
    }));
}

export function status() {
  const [headline, details, buttons] = [html("h2"), html("p", { class: "detail" }), html("div")];
  const remark = html("p", { class: "remark", role: "alert" });
  const moves = html("p", { class: "detail line" });
  /** @type {Table} */
  let shown;
  const element = html(
    "div",
    { class: "status" },
    html("div", {}, headline, remark, details, moves),
    buttons,
  );
  const show = (/** @type {Table} */ table) => {
    write(headline, say(table.headline));
    shown = table;
    write(details, detail(table));
    writeLine(moves, line(table));
    element.classList.toggle("result", table.snapshot.outcome !== null);
    const offered = offers(() => shown);
    if (buttons.textContent === offered.map(({ words }) => words).join("")) return;
    fill(
      buttons,
      ...offered.map(({ words, act }) => html("button", { class: "primary", onclick: act }, words)),
    );
  };
  /** Says `words` in place of the details, until it is told nothing. */
  const interject = (/** @type {string} */ words) => write(remark, words);
  return { element, show, interject };
}
