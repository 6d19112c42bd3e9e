// The autosave. A tab keeps its own game, for reloads. The browser keeps the latest unfinished game
// of each kind, for other days. Both hold the terminal's save files.

/** @import { Table } from "./types.js" */
import { keep, recall } from "./storage.js";

/**
 * @typedef {object} Save
 * @property {string} name The kind of game.
 * @property {number} id Tells it from other games of its kind.
 * @property {number} revision Counts its changes, so that of two tabs the one behind can tell.
 * @property {string} file
 * @property {number} [ply] The position being looked at, if it is not the latest.
 * @property {boolean} [isFlipped]
 * @property {boolean} [isPaused]
 */

/** It is held here too, so that a lost connection costs nothing even without storage.
 * @type {Save | null} */
let own = recall("sessionStorage", "game");

/** @param {string} name @returns {Save | null} */
export function unfinished(name) {
  return recall("localStorage", `unfinished.${name}`);
}

/** This tab's game. */
export function ownGame() {
  return own;
}

/** Makes `save` this tab's game. With none, the next game saved is a new one.
 * @param {Save | null} save */
export function adopt(save) {
  own = save;
}

/** Whether another tab has played on in this tab's game, which is then brought up to date. */
export function catchUp() {
  const kept = own && unfinished(own.name);
  const isBehind = !!own && !!kept && kept.id === own.id && kept.revision > own.revision;
  if (isBehind) own = kept;
  return isBehind;
}

/**
 * Whether all was kept. Only a person's move displaces another unfinished game.
 * @param {Table} table @param {boolean} isFlipped @param {boolean} isPersonsMove
 */
export function save({ snapshot, saved, is_opened }, isFlipped, isPersonsMove) {
  const { info, is_current, ply, paused } = snapshot;
  const game = own ?? { name: info.name, id: Math.random(), revision: 0, file: "" };
  const isChange = saved && !is_opened && saved.file !== game.file;
  own = {
    ...game,
    revision: game.revision + (isChange ? 1 : 0),
    file: saved?.file ?? game.file,
    ply: is_current ? undefined : ply,
    isFlipped,
    isPaused: paused,
  };
  const isKept = keep("sessionStorage", "game", own);
  if (!isChange) return isKept;

  const kept = unfinished(info.name);
  const latest = saved.plies > 0 && !saved.is_over ? own : null;
  const mayWrite = !kept || kept.id === own.id || (isPersonsMove && latest);
  return (!mayWrite || keep("localStorage", `unfinished.${info.name}`, latest)) && isKept;
}
