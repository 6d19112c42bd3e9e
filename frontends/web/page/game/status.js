// What is going on: whose move it is, what the computer has found, and at the end the result.

/** @import { Table } from "../types.js" */
import { ask, command } from "../desk.js";
import { fill, html, write } from "../dom.js";
import { of } from "../sides.js";
import { say, t } from "../words.js";

/** @param {Table} table */
function detail({ snapshot, note, findings }) {
  const { search, info, ply, moves } = snapshot;
  if (note) return say(note);
  if (!snapshot.is_current) {
    return t(`Looking at ${ply} of ${moves.length}`, `第 ${ply} 步，共 ${moves.length} 步`);
  }
  if (snapshot.outcome) return "";
  if (snapshot.paused) return t("Paused", "已暂停");
  if (!findings || !search) return "";
  // Left on show, the line would tell a person what to play next.
  const line = snapshot.legal.length === 0 ? `\n${search.report.line.join(" ")}` : "";
  return `${say(of(info.sides, search.side).name)} ${say(findings)}${line}`;
}

/** Moves that are made by a button, and a new game once this one is over. @param {Table} table */
function offers({ snapshot }) {
  if (snapshot.outcome && snapshot.is_current) {
    return [{ words: t("Play again", "再来一局"), act: () => command({ do: "restart" }) }];
  }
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
  const element = html(
    "div",
    { class: "status" },
    html("div", {}, headline, remark, details),
    buttons,
  );
  const show = (/** @type {Table} */ table) => {
    write(headline, say(table.headline));
    write(details, detail(table));
    element.classList.toggle("result", table.snapshot.outcome !== null);
    const offered = offers(table);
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
