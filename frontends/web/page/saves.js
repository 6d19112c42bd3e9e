// The autosave. A tab keeps its own game, for reloads. The browser keeps the latest unfinished game
// of each kind, for other days. Both are the terminal's save files.

/** @import { Table } from "./types.js" */
import { keep, recall } from "./storage.js";

/** @typedef {{ file: string, ply?: number, isFlipped?: boolean }} Open */

/** It is held here too, so that a lost connection costs nothing even without storage.
 * @type {Open | null} */
let open = recall("sessionStorage", "open");

export function openGame() {
  return open;
}

/** @param {string} game @returns {import("./types.js").Saved | null} */
export function unfinished(game) {
  return recall("localStorage", `unfinished.${game}`);
}

/** Whether all was kept. @param {Table} table @param {boolean} isFlipped */
export function save({ snapshot, saved, is_opened }, isFlipped) {
  const before = open?.file;
  const file = saved?.file ?? before ?? "";
  open = { file, ply: snapshot.is_current ? undefined : snapshot.ply, isFlipped };
  let isKept = keep("sessionStorage", "open", open);

  // Only a move displaces another unfinished game; looking at a file or a new board does not.
  if (saved && !is_opened) {
    const { name } = snapshot.info;
    const isUnfinished = saved.plies > 0 && !saved.is_over;
    if (isUnfinished || unfinished(name)?.file === before) {
      isKept = keep("localStorage", `unfinished.${name}`, isUnfinished ? saved : null) && isKept;
    }
  }
  return isKept;
}
