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
  const certain = proof === null ? null : proof === 0 ? t("draw", "和棋") : score(proof);
  const sum = mean !== null && exploration !== null ? (mean + exploration).toFixed(3) : null;
  return [
    visits,
    html("td", {}, mean?.toFixed(3) ?? "–", certain && html("small", {}, certain)),
    html("td", {}, exploration?.toFixed(3) ?? "–"),
    html("td", { class: sum !== null && "exact" }, sum ?? (work ? "–" : t("untried", "未尝试"))),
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
    ? t(
        `From the root it follows the highest sums: ${walk}.`,
        `从根节点起沿合计最高的着法前进：${walk}。`,
      )
    : t(
        "The root has a move that is still untried, so it stays there.",
        "根节点还有未尝试的着法，因此停在根节点。",
      );
  const expansion =
    known < in_tree
      ? t(`It adds ${added}, which it has never tried.`, `加入从未尝试过的 ${added}。`)
      : t("The tree does not grow here: the result is known.", "此处结果已知，不再扩展。");
  const playout = plies
    ? t(
        `It plays ${plies} random ${plies > 1 ? "moves" : "move"}. The result for ${side} is ${result}.`,
        `随机走了 ${plies} 步，${side}得 ${result} 分。`,
      )
    : t(
        `It judges the position as it stands: ${result} for ${side}.`,
        `直接评估局面，${side}得 ${result} 分。`,
      );
  const backup = t(
    "Each move on the way gets one more visit, and its side's result goes into its mean.",
    "沿途每步棋的访问次数加一，并把该方的得分计入均值。",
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
  const names = [
    t("Selection", "选择"),
    t("Expansion", "扩展"),
    t("Playout", "模拟"),
    t("Backup", "回传"),
  ];
  const items = names.map((name, index) =>
    html("li", { "aria-current": index === phase && "step" }, name),
  );
  return { name: names[phase], element: html("ol", { class: "phases" }, ...items) };
}

/** @param {Snapshot} snapshot @returns {Method} */
export function monteCarlo({ info, turn }) {
  return {
    title: t("Monte Carlo", "蒙特卡洛"),
    unit: t("Simulations", "模拟次数"),
    phases: PHASES,
    isRanked: true,
    fields: [
      choiceField(
        "style",
        t("Style", "方式"),
        [
          ["textbook", t("Textbook", "标准")],
          ["guided", t("Guided", "启发式")],
        ],
        "textbook",
      ),
      numberField("c", t("Exploration", "探索常数"), 1.41, 0, 100, "any"),
      numberField("simulations", t("Stop after", "模拟上限"), 2000, 1, 1e7),
      numberField("cap", t("Playout cap", "模拟步数上限"), undefined, 0, 5000),
    ],
    headings: [t("Visits", "访问"), t("Mean", "均值"), t("Explore", "探索"), t("Sum", "合计")],
    workColumn: 0,
    ownWork: t("ended here", "止于此处"),
    player: ({ style, c, cap }) =>
      `mcts:style=${style},c=${Number(c)}${cap && `,cap=${Number(cap)}`}`,
    most: ({ simulations }) => Number(simulations),
    cells,
    moment: ({ trace, nodes, line: [best] }, step, _, isOver) => {
      const [tree, number] = [trace?.tree ?? { branches: [], omitted: 0 }, count(nodes)];
      const choice = t(`It would play ${best.notated}.`, `当前选择 ${best.notated}。`);
      if (!trace?.simulation) {
        const words = isOver
          ? t(`Proved after ${number} simulations.`, `模拟 ${number} 次后已证明结果。`)
          : t(`Stopped after ${number} simulations.`, `模拟 ${number} 次后停止。`);
        const spent = { work: nodes, earlier: 0 };
        return { words: `${words} ${choice}`, tree, spent, line: [], inTree: 0, extras: [] };
      }
      const [phase, simulation] = [(step - 1) % PHASES, trace.simulation];
      const [story, plies] = phases(simulation, say(of(info.sides, turn).name))[phase];
      const [{ name, element }, isBackup] = [phaseList(phase), phase === PHASES - 1];
      return {
        words:
          t(`Simulation ${number}. ${name}. `, `第 ${number} 次模拟。${name}：`) +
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
