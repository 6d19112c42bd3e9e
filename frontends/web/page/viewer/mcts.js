// How the viewer presents Monte Carlo tree search.

/** @import { Branch, Fork, Simulation, Snapshot } from "../types.js" */
/** @import { Method } from "./pane.js" */
import { choiceField } from "../dialogs.js";
import { html } from "../dom.js";
import { of } from "../sides.js";
import { say, t } from "../words.js";
import { count, numberField, score } from "./fields.js";

const PHASES = 4;

/** @param {Branch} branch @param {number} mostWork */
function cells({ finding: { sampled }, work }, mostWork) {
  const { mean = null, exploration = null, proof = null } = sampled ?? {};
  const visits = html("td", { class: "visits work" }, count(work));
  visits.style.setProperty("--share", `${(100 * work) / Math.max(mostWork, 1)}%`);
  const certain = proof === null ? null : proof === 0 ? t("draw") : score(proof);
  const sum = mean !== null && exploration !== null ? (mean + exploration).toFixed(3) : null;
  return [
    visits,
    html("td", {}, mean?.toFixed(3) ?? "–", certain && html("small", {}, certain)),
    html("td", {}, exploration?.toFixed(3) ?? "–"),
    html("td", { class: sum !== null && "exact" }, sum ?? (work ? "–" : t("untried"))),
  ];
}

/** How many moves of the current line had been visited before. @param {Fork} fork @returns {number} */
function familiar({ branches }) {
  const branch = branches.find(({ is_current, work }) => is_current && work > 0);
  return branch ? 1 + familiar(branch.next) : 0;
}

/** What each phase did, and how many moves of the line it reached.
 * @param {Simulation} simulation @param {string} side @returns {[string, number][]} */
function phases({ before, line, in_tree, points }, side) {
  const known = familiar(before);
  const walk = line
    .slice(0, known)
    .map(({ notated }) => notated)
    .join(" ");
  const [added, plies, result] = [
    line[in_tree - 1].notated,
    line.length - in_tree,
    points.toFixed(2),
  ];
  const selection = known
    ? t("From the root it follows the highest sums: {walk}.", { walk })
    : t("The root has a move that is still untried, so it stays there.");
  const expansion =
    known < in_tree
      ? t("It adds {added}, which it has never tried.", { added })
      : t("The tree does not grow here: the result is known.");
  const playout = plies
    ? plies > 1
      ? t("It plays {plies} random moves. The result for {side} is {result}.", {
          plies,
          side,
          result,
        })
      : t("It plays 1 random move. The result for {side} is {result}.", { side, result })
    : t("It judges the position as it stands: {result} for {side}.", { result, side });
  const backup = t(
    "Each move on the way gets one more visit, and its side's result goes into its mean.",
  );
  return [
    [selection, known],
    [expansion, in_tree],
    [playout, line.length],
    [backup, 0],
  ];
}

/** @param {number} phase */
function phaseList(phase) {
  const names = [t("Selection", {}, "Monte Carlo"), t("Expansion"), t("Playout"), t("Backup")];
  const items = names.map((name, index) =>
    html("li", { "aria-current": index === phase && "step" }, name),
  );
  return { name: names[phase], element: html("ol", { class: "phases" }, ...items) };
}

/** @param {Snapshot} snapshot @returns {Method} */
export function monteCarlo({ info, turn }) {
  return {
    title: t("Monte Carlo"),
    unit: t("Simulations"),
    phases: PHASES,
    isRanked: true,
    fields: [
      choiceField(
        "style",
        t("Style"),
        [
          ["textbook", t("Textbook")],
          ["guided", t("Guided")],
        ],
        "textbook",
      ),
      numberField("c", t("Exploration"), 1.41, 0, 100, "any"),
      numberField("simulations", t("Stop after"), 2000, 1, 1e7),
      numberField("cap", t("Playout cap"), undefined, 0, 5000),
    ],
    headings: [t("Visits"), t("Mean"), t("Explore"), t("Sum")],
    workColumn: 0,
    ownWork: t("ended here"),
    player: ({ style, c, cap }) =>
      `mcts:style=${style},c=${Number(c)}${cap && `,cap=${Number(cap)}`}`,
    most: ({ simulations }) => Number(simulations),
    cells,
    moment: ({ trace, nodes, line: [best] }, step, _, isOver) => {
      const [tree, number] = [trace?.tree ?? { branches: [], omitted: 0 }, count(nodes)];
      const choice = t("It would play {notated}.", { notated: best.notated });
      if (!trace?.simulation) {
        const words = isOver
          ? t("Proved after {number} simulations.", { number })
          : t("Stopped after {number} simulations.", { number });
        const spent = { work: nodes, earlier: 0 };
        return { words: `${words} ${choice}`, tree, spent, line: [], inTree: 0, extras: [] };
      }
      const [phase, simulation] = [(step - 1) % PHASES, trace.simulation];
      const [story, plies] = phases(simulation, say(of(info.sides, turn).name))[phase];
      const [{ name, element }, isBackup] = [phaseList(phase), phase === PHASES - 1];
      return {
        words:
          t("Simulation {number}. {name}. ", { number, name }) +
          story +
          (isBackup ? ` ${choice}` : ""),
        tree: isBackup ? tree : simulation.before,
        spent: { work: isBackup ? nodes : nodes - 1, earlier: 0 },
        line: simulation.line.slice(0, plies),
        inTree: isBackup ? simulation.in_tree : Math.min(plies, simulation.in_tree),
        extras: [element],
      };
    },
  };
}
