// What is going on: whose move it is, what the computer has found, and at the end the result.

/** @import { Intent, State } from "../types.js" */
import { act } from "../controller.js";
import { fill, html, write } from "../dom.js";
import { say, sentence, t } from "../words.js";
import { writeLine } from "./line.js";

/** @param {State} state */
function detail({ snapshot, note, place, search }) {
  const words = note ?? place;
  if (words) return say(words);
  if (snapshot.outcome) return "";
  if (snapshot.paused) return t("Paused");
  return search ? say(search) : "";
}

/** Moves that are made by a button, the ways on from an earlier position, and a new game once this
 * one is over. @param {State} state @returns {[words: string, Intent][]} */
function offers({ snapshot: { outcome, is_current, is_reading, is_trying, legal }, can_play_on }) {
  if (outcome && is_current && !is_reading) return [[t("Play again"), { do: "restart" }]];
  /** @type {[string, Intent][]} */
  const moves = legal
    .filter(({ gesture }) => gesture.cells.length === 0)
    .map(({ gesture: { label }, text }) => [label ? say(label) : text, { do: "move", text }]);
  return can_play_on && is_trying ? [...moves, [t("Play on…"), { do: "play-on" }]] : moves;
}

export function status() {
  const [headline, details, buttons] = [html("h2"), html("p", { class: "detail" }), html("div")];
  const remark = html("p", { class: "remark", role: "alert" });
  const moves = html("p", { class: "detail line" });
  const element = html(
    "div",
    { class: "status" },
    html("div", {}, headline, remark, details, moves),
    buttons,
  );
  const show = (/** @type {State} */ state, trouble = "") => {
    write(headline, say(state.headline));
    write(remark, state.remark ? sentence(state.remark) : trouble);
    write(details, detail(state));
    writeLine(moves, state.snapshot.paused ? [] : state.line);
    element.classList.toggle("result", state.snapshot.outcome !== null);
    const offered = offers(state);
    if (buttons.textContent === offered.map(([words]) => words).join("")) return;
    const offer = (/** @type {[string, Intent]} */ [words, intent]) =>
      html("button", { class: "primary", onclick: () => act(intent) }, words);
    fill(buttons, ...offered.map(offer));
  };
  /** Says `words` in place of the details, until the next state. */
  const interject = (/** @type {string} */ words) => write(remark, words);
  return { element, show, interject };
}
