// A search's tree as an outline. The line that the search is on is open, and the rest opens on request.

/** @import { Branch, Fork, GameInfo, ShownMove } from "../types.js" */
/** @import { Child } from "../dom.js" */
/** @import { Method, Spent } from "./pane.js" */
import { fill, html } from "../dom.js";
import { of } from "../sides.js";
import { say, t } from "../words.js";
import { count } from "./fields.js";

/** How many moves of the root, and of any other position, show before the rest are asked for. */
const FIRST_ROWS = [9, 5];

/** @param {ShownMove[]} line */
const keyOf = (line) => line.map(({ text }) => text).join(" ");

/** @param {Branch[]} branches */
const workOf = (branches) => branches.reduce((sum, { work }) => sum + work, 0);

export class Tree {
  #body = html("tbody");
  /** The lines that a person has opened or closed. @type {Map<string, boolean>} */
  #chosen = new Map();
  /** The positions all of whose moves are listed. @type {Set<string>} */
  #whole = new Set();
  /** @type {Fork} */
  #root = { branches: [], omitted: 0 };
  #reached = 0;
  /** @type {Spent} */
  #spent = { work: 0, earlier: 0 };
  #method;
  #info;
  #look;

  /** @param {Method} method @param {GameInfo} info @param {(line: ShownMove[]) => void} look */
  constructor(method, info, look) {
    this.#method = method;
    this.#info = info;
    this.#look = look;
    const headings = [t("Move"), ...method.headings].map((it) => html("th", {}, it));
    const caption = t("Each number is for the side that plays the move");
    const parts = [html("caption", {}, caption), html("thead", {}, html("tr", {}, ...headings))];
    this.element = html("div", { class: "tree" }, html("table", {}, ...parts, this.#body));
  }

  /** @param {Fork} root @param {Spent} spent
   * @param {number} reached How much of the current line to mark. */
  show(root, spent, reached) {
    [this.#root, this.#spent, this.#reached] = [root, spent, reached];
    this.#draw();
  }

  #draw() {
    const focused = [...this.#body.querySelectorAll("button")].findIndex(
      (it) => it === document.activeElement,
    );
    fill(this.#body, ...this.#rows(this.#root, [], this.#spent));
    this.#body.querySelectorAll("button")[focused]?.focus();
  }

  /** The rows under a position, which add up to what was spent on it.
   * @param {Fork} fork @param {ShownMove[]} line @param {Spent} spent @returns {HTMLElement[]} */
  #rows({ branches, omitted }, line, { work, earlier }) {
    const most = this.#whole.has(keyOf(line)) ? Infinity : FIRST_ROWS[Math.min(line.length, 1)];
    const ordered = this.#method.isRanked
      ? [...branches].sort((a, b) => b.work - a.work)
      : branches;
    const listed = ordered.filter((it, index) => index < most || it.is_current || it.is_best);
    const mostWork = Math.max(...branches.map(({ work }) => work));
    const rows = listed.flatMap((branch) => this.#branch(branch, [...line, branch.move], mostWork));
    const folded = branches.length - listed.length;
    const onclick = () => {
      this.#whole.add(keyOf(line));
      this.#draw();
    };
    const more = (/** @type {number} */ moves) => t("{moves} more", { moves });
    const add = (/** @type {Child} */ label, /** @type {number} */ share) =>
      rows.push(indented(this.#rest(label, share), line.length));
    if (folded) {
      add(html("button", { onclick }, `${more(folded)}…`), workOf(branches) - workOf(listed));
    }
    const [own, words] = [work - earlier - workOf(branches), this.#method.ownWork];
    if (omitted) add(`${more(omitted)}${t("; ")}${words}`, own);
    else if (own > 0) add(words, own);
    if (earlier) add(t("shallower depths"), earlier);
    return rows;
  }

  /** A row for work that is not one move's. @param {Child} label @param {number} work */
  #rest(label, work) {
    const { headings, workColumn } = this.#method;
    const after = headings.length - workColumn - 1;
    return html(
      "tr",
      { class: "more" },
      html("td", { colspan: 1 + workColumn }, label),
      html("td", { class: "work" }, count(work)),
      after > 0 && html("td", { colspan: after }),
    );
  }

  /** @param {Branch} branch @param {ShownMove[]} line @param {number} mostWork */
  #branch(branch, line, mostWork) {
    const isCurrent = branch.is_current && line.length <= this.#reached;
    const hasReplies = branch.next.branches.length > 0;
    const isOpen = hasReplies && (this.#chosen.get(keyOf(line)) ?? isCurrent);
    const onclick = () => {
      if (hasReplies) this.#chosen.set(keyOf(line), !isOpen);
      this.#draw();
      this.#look(line);
    };
    const { name, colour } = of(this.#info.sides, branch.mover);
    const side = html("span", { class: `side ${colour}`, role: "img", "aria-label": say(name) });
    const move = html(
      "button",
      { onclick, "aria-expanded": hasReplies && `${isOpen}` },
      side,
      branch.move.notated,
    );
    const traits = { class: !branch.work && !isCurrent && "idle", "aria-current": isCurrent };
    const row = html(
      "tr",
      traits,
      html("th", { scope: "row" }, move),
      ...this.#method.cells(branch, mostWork),
    );
    const replies = isOpen ? this.#rows(branch.next, line, { work: branch.work, earlier: 0 }) : [];
    return [indented(row, line.length - 1), ...replies];
  }
}

/** @param {HTMLElement} row @param {number} plies */
function indented(row, plies) {
  row.style.setProperty("--plies", `${plies}`);
  return row;
}
