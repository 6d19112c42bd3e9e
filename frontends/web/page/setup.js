// Choosing who plays, and by what rules.

/** @import { BySide, Catalogue, GameInfo, Offer, Side, Table } from "./types.js" */
/** @import { Choice } from "./dialogs.js" */
import { command } from "./desk.js";
import { choiceField, closeDialog, form, openDialog, valuesOf } from "./dialogs.js";
import { html } from "./dom.js";
import { prefer, preferFor, preferences } from "./preferences.js";
import { pieceSetField } from "./settings.js";
import { SIDES, of } from "./sides.js";
import { say, sentence, t } from "./words.js";

/** @typedef {Record<string, string>} Values */

const MCTS = "search=mcts";

/**
 * The level and search of one computer, under names that begin with `key`.
 * @param {Catalogue} catalogue @param {string} key @param {Values} values
 */
function computerFields({ levels }, key, values, whose = "") {
  // A level's name, which the desk gives in brackets, goes under its number.
  /** @type {Choice[]} */
  const choices = levels.map(([player, name]) => [
    player,
    say(name).replace(/ ?[(（](.+)./, "\n$1"),
  ]);
  /** @type {Choice[]} */
  const searches = [
    ["", "Alpha-beta"],
    [MCTS, t("Monte Carlo")],
  ];
  const [level, search] = [`${key}Level`, `${key}Search`];
  const usual = levels.findIndex(([player]) => player === "normal");
  return [
    choiceField(level, whose + t("Level"), choices, values[level], usual, levels.length),
    choiceField(search, whose + t("Search"), searches, values[search]),
  ];
}

/** @param {string} key @param {Values} values */
function computer(key, values) {
  const [level, search] = [values[`${key}Level`], values[`${key}Search`]];
  return search ? `${level}${level.includes(":") ? "," : ":"}${search}` : level;
}

/** Fields that show in one mode only. @param {string} mode @param {HTMLElement[]} fields */
function only(mode, ...fields) {
  return html("div", { "data-mode": mode }, ...fields);
}

/** @param {HTMLFormElement} form */
function followingMode(form) {
  const follow = () => {
    for (const part of form.querySelectorAll("[data-mode]")) {
      part.toggleAttribute("hidden", part.getAttribute("data-mode") !== valuesOf(form).mode);
    }
  };
  form.addEventListener("change", follow);
  follow();
  return form;
}

/** @param {Values} values @returns {BySide<string>} */
function players(values) {
  if (values.mode === "people") return ["human", "human"];
  if (values.mode === "computers") return [computer("first", values), computer("second", values)];
  const side = values.side === "either" ? SIDES[Math.floor(Math.random() * 2)] : values.side;
  const opponent = computer("opponent", values);
  return side === "first" ? ["human", opponent] : [opponent, "human"];
}

/** @param {GameInfo} info @param {Values} values */
function start({ name, settings }, values) {
  if (values.pieces && values.pieces !== preferences.pieces) prefer({ pieces: values.pieces });
  preferFor("setups", name, values);
  const options = settings.map(({ key }) => `${key}=${values[`option ${key}`]}`).join(",");
  const game = options ? `${name}:${options}` : name;
  command({ do: "new", setup: { game, position: null, players: players(values) } });
}

/** @param {Catalogue} catalogue @param {Offer} offer */
export function askForSetup(catalogue, { info, view }) {
  const values = preferences.setups[info.name] ?? {};
  const name = (/** @type {Side} */ side) => say(of(info.sides, side).name);
  /** @type {Choice[]} */
  const modes = [
    ["opponent", t("The computer", {}, "opponent")],
    ["people", t("Two people")],
    ["computers", t("Two computers")],
  ];
  /** @type {Choice[]} */
  const sides = [
    ["first", t("{first} (first)", { first: name("first") })],
    ["second", name("second")],
    ["either", t("Either")],
  ];
  const options = info.settings.map((setting) => {
    /** @type {Choice[]} */
    const choices = setting.choices.map(({ value, title }) => [value, sentence(title)]);
    const key = `option ${setting.key}`;
    return choiceField(key, sentence(setting.title), choices, values[key], setting.default);
  });
  const fields = [
    choiceField("mode", t("Players"), modes, values.mode),
    only(
      "opponent",
      choiceField("side", t("You play"), sides, values.side),
      ...computerFields(catalogue, "opponent", values),
    ),
    only(
      "computers",
      ...SIDES.flatMap((side) => computerFields(catalogue, side, values, `${name(side)} · `)),
    ),
    ...options,
    pieceSetField([view]),
  ];
  const play = form(t("Play"), (values) => start(info, values), ...fields);
  openDialog(say(info.title), followingMode(play));
}

/** Hands `side` to another player in mid-game.
 * @param {Catalogue} catalogue @param {Table} table @param {Side} side */
export function askForPlayer(catalogue, { snapshot, levels }, side) {
  const { info, players } = snapshot;
  const [level, isMonteCarlo] = of(levels, side);
  const [player, name] = [of(players, side), say(of(info.sides, side).name)];
  const now = {
    seatLevel: level ? catalogue.levels[level - 1][0] : "",
    seatSearch: isMonteCarlo ? MCTS : "",
  };
  /** @type {Choice[]} */
  const modes = [
    ["human", t("A person")],
    ["computer", t("The computer")],
  ];
  const seat = (/** @type {Values} */ values) => {
    closeDialog();
    // From an earlier position the computer would play on, and cut the game there.
    if (!snapshot.is_trying) command({ do: "go-to", ply: snapshot.moves.length + 1 });
    command({
      do: "seat",
      side,
      player: values.mode === "human" ? "human" : computer("seat", values),
    });
  };
  const fields = [
    choiceField("mode", t("Player"), modes, player, 1),
    only("computer", ...computerFields(catalogue, "seat", now)),
  ];
  const change = form(t("Change"), seat, ...fields);
  openDialog(t("Who plays {name}?", { name }), followingMode(change));
}
