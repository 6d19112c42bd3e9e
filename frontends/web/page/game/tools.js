// The buttons beside the board, the menu behind them, and the field for typing a move.

/** @import { Catalogue, Offer, Table } from "../types.js" */
import { ask, command } from "../desk.js";
import { closeDialog, openDialog, put } from "../dialogs.js";
import { html } from "../dom.js";
import { openingButtons } from "../files.js";
import { button, enable } from "../icons.js";
import { askForSetup } from "../setup.js";
import { people } from "../sides.js";
import { t } from "../words.js";

export function showKeys() {
  const keys = [
    ["Tab", t("Go to the board, or to any button", "移到棋盘或按钮")],
    ["← ↑ → ↓", t("On the board: move the cursor", "在棋盘上：移动光标")],
    ["Enter", t("On the board: pick up or put down", "在棋盘上：选子或落子")],
    ["← →", t("Elsewhere: step through the game", "在别处：前后翻看")],
    ["Home End", t("First and last position", "开局、最后局面")],
    ["U R", t("Undo and redo", "悔棋、重走")],
    ["H", t("Hint", "提示")],
    ["A", t("Analysis", "分析")],
    ["F", t("Flip the board", "翻转棋盘")],
  ];
  const lines = keys.flatMap(([key, use]) => [
    html("dt", {}, html("kbd", {}, key)),
    html("dd", {}, use),
  ]);
  openDialog(t("Keys", "快捷键"), html("dl", {}, ...lines));
}

/** @param {Table} table */
function restart({ restarting }) {
  if (restarting) put(restarting);
  else command({ do: "restart" });
}

/** @param {Catalogue} catalogue @param {Offer} offer @param {Table} table @param {() => void} watch */
function openMenu(catalogue, offer, table, watch) {
  const list = html(
    "div",
    { class: "list" },
    button("plus", t("New game", "新对局"), () => askForSetup(catalogue, offer)),
    button("restart", t("Restart", "重新开始"), () => restart(table)),
    button("review", t("Review the game", "复盘"), () => command({ do: "review" })),
    button("tree", t("Watch the searches", "观察搜索过程"), watch),
    ...openingButtons(catalogue, table.snapshot.game),
    button("download", t("Download the game", "下载棋谱"), () => ask({ ask: "download" })),
    button("keys", t("Keys", "快捷键"), showKeys),
  );
  list.addEventListener("click", closeDialog, { capture: true });
  openDialog(t("Game", "对局"), list);
}

/** @param {Catalogue} catalogue @param {Offer} offer @param {Table} table
 * @param {() => void} flip @param {() => void} watch */
export function tools(catalogue, offer, table, flip, watch) {
  const undo = button("undo", t("Undo", "悔棋"), () => command({ do: "undo" }));
  const redo = button("redo", t("Redo", "重走"), () => command({ do: "redo" }));
  const hint = button("hint", t("Hint", "提示"), () => command({ do: "hint" }));
  const analyse = button("analyse", t("Analyse", "分析"), () =>
    command({ do: "analyse", on: !table.snapshot.analysis }),
  );
  const review = button("review", t("Review", "复盘"), () => command({ do: "review" }));
  const pause = button("pause", t("Pause", "暂停"), () => command({ do: "pause", paused: true }));
  const resume = button("play", t("Go on", "继续"), () => command({ do: "pause", paused: false }));
  const resign = button(
    "resign",
    t("Resign", "认输"),
    () => table.resigning && put(table.resigning),
  );
  const element = html(
    "div",
    { class: "tools" },
    ...[undo, redo, hint, review, analyse, pause, resume],
    button("flip", t("Flip", "翻转"), flip),
    resign,
    button("more", t("More", "更多"), () => openMenu(catalogue, offer, table, watch)),
  );
  const show = (/** @type {Table} */ latest) => {
    table = latest;
    const { can_undo, can_redo, is_reading, legal, outcome, paused } = table.snapshot;
    const hasPerson = people(table.snapshot).length > 0;
    const wasOnPause = document.activeElement === pause || document.activeElement === resume;
    analyse.setAttribute("aria-pressed", `${!!table.snapshot.analysis}`);
    enable(undo, can_undo);
    enable(redo, can_redo);
    enable(hint, legal.length > 0);
    enable(resign, !!table.resigning);
    resign.hidden = !hasPerson || is_reading;
    hint.hidden = !hasPerson || (!!outcome && !is_reading);
    review.hidden = !outcome && !is_reading;
    pause.hidden = hasPerson || paused || !!outcome || is_reading;
    resume.hidden = !paused || is_reading;
    if (wasOnPause) (paused ? resume : pause).focus();
  };
  return { element, show };
}

export function moveField() {
  const words = t("Type a move", "输入着法");
  const traits = {
    placeholder: words,
    "aria-label": words,
    autocomplete: "off",
    spellcheck: "false",
  };
  const input = html("input", traits);
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    if (input.value.trim()) ask({ ask: "move", text: input.value.trim() });
    // A refused move stays to be corrected, and typing replaces it.
    input.select();
  };
  let ply = 0;
  const show = (/** @type {Table} */ { snapshot }) => {
    if (snapshot.ply !== ply && input.selectionStart === 0) input.value = "";
    ply = snapshot.ply;
  };
  return { element: html("form", { class: "typing", onsubmit }, input), show };
}
