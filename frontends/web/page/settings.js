// The dialog of preferences. Each takes effect at once.

/** @import { Snapshot, View } from "./types.js" */
/** @import { Choice } from "./dialogs.js" */
import { command } from "./desk.js";
import { choiceField, openDialog, switchField } from "./dialogs.js";
import { find, html } from "./dom.js";
import { prefer, preferFor, preferences } from "./preferences.js";
import { say, t } from "./words.js";

/** The choice of piece set, if any of `views` has two. @param {View[]} views */
export function pieceSetField(views) {
  /** @type {Choice[]} */
  const sets = [
    ["characters", t("Characters", "文字")],
    ["pictures", t("Pictures", "图案")],
  ];
  const hasPictures = views.some((view) => view.pieces.some((piece) => piece?.icon));
  return hasPictures && choiceField("pieces", t("Pieces", "棋子"), sets, preferences.pieces);
}

/** @param {Snapshot} snapshot */
function notationField({ info, notation }) {
  /** @type {Choice[]} */
  const choices = info.notations.map(({ name, title }) => [name, say(title)]);
  return notation && choiceField("notation", t("Notation", "记谱法"), choices, notation.name);
}

/** @param {string} title @param {Partial<Record<keyof typeof preferences, string>>} titles */
function switches(title, titles) {
  const isOn = /** @type {Record<string, unknown>} */ (preferences);
  const fields = Object.entries(titles).map(([name, words]) =>
    switchField(name, words, !!isOn[name]),
  );
  return html("fieldset", {}, html("legend", {}, title), ...fields);
}

/** @param {View[]} views The boards on show. @param {Snapshot} [snapshot] */
export function openSettings(views, snapshot) {
  const onchange = (/** @type {{ target: HTMLInputElement }} */ { target }) => {
    const { name, value, type, checked } = target;
    if (name === "notation" && snapshot) {
      preferFor("notations", snapshot.info.name, value);
      command({ do: "notation", name: value });
      return;
    }
    prefer({ [name]: type === "checkbox" ? checked : value });
    if (name === "language") {
      openSettings(views, snapshot);
      find("dialog :checked").focus();
    }
  };
  /** @type {Choice[]} */
  const languages = [
    ["en", "English"],
    ["zh", "中文"],
  ];
  /** @type {Choice[]} */
  const themes = [
    ["system", t("Automatic", "跟随系统")],
    ["light", t("Light", "浅色")],
    ["dark", t("Dark", "深色")],
  ];
  const fields = [
    choiceField("language", t("Language", "语言"), languages, preferences.language),
    choiceField("theme", t("Theme", "主题"), themes, preferences.theme),
    pieceSetField(views),
    snapshot && notationField(snapshot),
    switches(t("Board", "棋盘"), {
      numbers: t("Move numbers on stones", "显示手数"),
      dots: t("Dots on legal moves", "标出可走的位置"),
      confirm: t("Tap twice to place on a small board", "棋盘较小时点两次落子"),
      turnFarSide: t("Turn the far side’s pieces", "对面的棋子倒置"),
    }),
    switches(t("Sound", "声音"), {
      moveSound: t("Move", "走子"),
      captureSound: t("Capture", "吃子"),
      checkSound: t("Check", "将军"),
      resultSound: t("Result", "终局"),
      music: t("Music", "背景音乐"),
    }),
  ];
  openDialog(t("Settings", "设置"), html("form", { onchange }, ...fields));
}
