// A search's tree as an outline. The line that the search is on is open, and the rest opens on request.

/** @import { Branch, Fork, GameInfo, ShownMove } from "../types.js" */
/** @import { Method } from "./pane.js" */
import { fill, html } from "../dom.js";
import { of } from "../sides.js";
import { say, t } from "../words.js";

/** How many moves of the root, and of any other position, show before the rest are asked for. */
const FIRST_ROWS = [9, 5];

/** @param {ShownMove[]} line */
const keyOf = (line) => line.map(({ text }) => text).join(" ");

export class Tree {
  #body = html("tbody");
  /** The lines that a person has opened or closed. @type {Map<string, boolean>} */
  #chosen = new Map();
  /** The positions all of whose moves are listed. @type {Set<string>} */
  #whole = new Set();
  /** @type {Fork} */
  #root = { branches: [], omitted: 0 };
  #reached = 0;
  #method;
  #info;
  #look;

  /** @param {Method} method @param {GameInfo} info @param {(line: ShownMove[]) => void} look */
  constructor(method, info, look) {
    this.#method = method;
    this.#info = info;
    this.#look = look;
    const headings = [t("Move", "着法"), ...method.headings].map((it) => html("th", {}, it));
    const caption = t(
      "Each number is for the side that plays the move",
      "数值均以走这步棋的一方为准",
    );
    const parts = [html("caption", {}, caption), html("thead", {}, html("tr", {}, ...headings))];
    this.element = html("div", { class: "tree" }, html("table", {}, ...parts, this.#body));
  }

  /** @param {Fork} root @param {number} reached How much of the current line to mark. */
  show(root, reached) {
    [this.#root, this.#reached] = [root, reached];
    this.#draw();
  }

  #draw() {
    const focused = [...this.#body.querySelectorAll("button")].findIndex(
      (it) => it === document.activeElement,
    );
    fill(this.#body, ...this.#rows(this.#root, []));
    this.#body.querySelectorAll("button")[focused]?.focus();
  }

  /** @param {Fork} fork @param {ShownMove[]} line @returns {HTMLElement[]} */
  #rows({ branches, omitted }, line) {
    const most = this.#whole.has(keyOf(line)) ? Infinity : FIRST_ROWS[Math.min(line.length, 1)];
    const ordered = this.#method.isRanked
      ? [...branches].sort((a, b) => b.work - a.work)
      : branches;
    const listed = ordered.filter((branch, index) => index < most || branch.is_current);
    const mostWork = Math.max(...branches.map(({ work }) => work));
    const rows = listed.flatMap((branch) => this.#branch(branch, [...line, branch.move], mostWork));
    const [folded, more] = [
      branches.length - listed.length,
      branches.length - listed.length + omitted,
    ];
    if (more === 0) return rows;
    const onclick = () => {
      this.#whole.add(keyOf(line));
      this.#draw();
    };
    const words = t(`${more} more`, `另有 ${more} 着`);
    const rest = html(
      "td",
      { colspan: 1 + this.#method.headings.length },
      folded ? html("button", { onclick }, `${words}…`) : words,
    );
    return [...rows, indented(html("tr", { class: "more" }, rest), line.length)];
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
    return [indented(row, line.length - 1), ...(isOpen ? this.#rows(branch.next, line) : [])];
  }
}

/** @param {HTMLElement} row @param {number} plies */
function indented(row, plies) {
  row.style.setProperty("--plies", `${plies}`);
  return row;
}
