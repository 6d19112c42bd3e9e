// How the viewer presents alpha-beta.

/** @import { Branch, Fork, Report, ShownMove } from "../types.js" */
/** @import { Method, Values } from "./pane.js" */
import { switchField } from "../dialogs.js";
import { html } from "../dom.js";
import { say, t } from "../words.js";
import { count, numberField, score } from "./fields.js";

/** More than a page has time for. */
const MOST_NODES = 1e9;

function switches() {
  return Object.entries({
    pruning: t("Pruning"),
    selection: t("Selection"),
    ordering: t("Ordering"),
    table: t("Table"),
    quiescence: t("Quiescence"),
  });
}

/** @param {Branch} branch */
function cells({ finding: { searched, skipped }, work }) {
  if (!searched)
    return [html("td", { colspan: 3, class: "reason" }, skipped && say(skipped.reason))];
  const { alpha, beta, score: found, shortcut } = searched;
  const sign = found === null ? "" : found >= beta ? "≥" : found <= alpha ? "≤" : "=";
  return [
    html("td", { class: "window" }, `${score(alpha)}, ${score(beta)}`),
    html(
      "td",
      { class: sign === "=" && "exact" },
      found === null ? "…" : `${sign} ${score(found)}`,
      shortcut && html("small", {}, say(shortcut)),
    ),
    html("td", { class: "work" }, count(work)),
  ];
}

/** @param {Fork} fork @returns {ShownMove[]} */
function currentLine({ branches }) {
  const branch = branches.find(({ is_current }) => is_current);
  return branch ? [branch.move, ...currentLine(branch.next)] : [];
}

/** @param {string} caption @param {string[]} headings @param {string[][]} rows */
function table(caption, headings, rows) {
  const row = (/** @type {"td" | "th"} */ tag, /** @type {string[]} */ texts) =>
    html("tr", {}, ...texts.map((text) => html(tag, {}, text)));
  const parts = [html("caption", {}, caption), row("th", headings)];
  return rows.length > 0 && html("table", {}, ...parts, ...rows.map((texts) => row("td", texts)));
}

/** @param {Report[]} depths */
function bestLines(depths) {
  const rows = depths.map((it) => [
    `${it.depth}`,
    score(it.score),
    it.line.map(({ notated }) => notated).join(" "),
  ]);
  const headings = [t("Depth"), t("Score"), t("Line")];
  return table(t("The best line at each depth"), headings, rows);
}

/** @returns {Method} */
export function alphaBeta() {
  /** The cost of each search that has run to its end, by its depth and what was off.
   * @type {Map<string, string[]>} */
  const costs = new Map();
  /** @param {Report} report @param {Values} values */
  const noteCost = ({ nodes }, values) => {
    /** @type {Values} */
    const inUse = { ...values, selection: values.pruning && values.ordering && values.selection };
    const off = switches().flatMap(([name, title]) => (inUse[name] ? [] : title));
    const row = [values.depth, count(nodes), off.join(", ") || t("nothing")];
    costs.set(`${row[0]} ${row[2]}`, row);
  };
  return {
    title: t("Alpha-beta"),
    unit: t("Nodes"),
    phases: 1,
    isRanked: false,
    fields: [
      ...switches().map(([name, title]) => switchField(name, title, true)),
      numberField("depth", t("Depth"), 3, 1, 30),
    ],
    headings: ["α, β", t("Score"), t("Nodes")],
    workColumn: 2,
    ownWork: t("the position itself, and retries"),
    player: (values) => {
      const settings = switches().map(([name]) => `${name}=${values[name] ? "on" : "off"}`);
      return `alphabeta:depth=${Number(values.depth)},${settings.join(",")}`;
    },
    most: () => MOST_NODES,
    cells,
    moment: (report, _, values, isOver) => {
      const { tree, depths } = report.trace ?? { tree: { branches: [], omitted: 0 }, depths: [] };
      const [line, best] = [currentLine(tree), report.line[0].notated];
      const [nodes, value] = [count(report.nodes), score(report.score)];
      const depth = values.ordering ? report.depth + 1 : values.depth;
      const where = line.map(({ notated }) => notated).join(" ") || t("the root");
      if (isOver) noteCost(report, values);
      const words = isOver
        ? t("Finished after {nodes} nodes. Best: {best}, {value}.", { nodes, best, value })
        : t("Node {nodes}, depth {depth}: at or below {where}.", { nodes, depth, where });
      const headings = [t("Depth"), t("Nodes"), t("Switched off")];
      const savings = table(t("What each search cost"), headings, [...costs.values()]);
      const spent = { work: report.nodes, earlier: depths.at(isOver ? -2 : -1)?.nodes ?? 0 };
      const extras = [savings, bestLines(depths)];
      return { words, tree, spent, line, inTree: line.length, extras };
    },
  };
}
