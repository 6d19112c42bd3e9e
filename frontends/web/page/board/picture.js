// Pictures that are only looked at.

/** @import { Offer, Piece, Side } from "../types.js" */
/** @import { Child } from "../dom.js" */
import { html, svg } from "../dom.js";
import { pieceOn, sitesOf } from "./cells.js";
import { Geometry } from "./geometry.js";
import { counts, heaps, standing } from "./heaps.js";
import { surface } from "./surface.js";

/** A small board, with `extras` drawn over it. @param {Pick<Offer, "info" | "view">} offer @param {Child[]} extras */
export function picture({ info, view }, geometry = new Geometry(view, false), extras = []) {
  const pieces = heaps(view, geometry).map((it) => standing(it, info, geometry));
  const traits = { viewBox: geometry.viewBox, "aria-hidden": "true" };
  const board = html(
    "span",
    { class: "board" },
    svg(
      "svg",
      traits,
      surface(view, info, geometry),
      ...pieces,
      ...counts(view, geometry),
      ...extras,
    ),
  );
  board.style.setProperty("--ratio", `${geometry.width / geometry.height}`);
  return board;
}

/** The piece that stands for `side`: its only kind, or else a plain stone.
 * @param {Offer} offer @param {Side} side @returns {Piece} */
export function emblem({ view }, side) {
  const pieces = sitesOf(view).flatMap(({ cell }) => pieceOn(view, cell) ?? []);
  const own = pieces.filter((it) => it.side === side && !it.is_neutral && !it.is_promoted);
  if (own.length > 0 && own.every(({ ascii }) => ascii === own[0].ascii)) return own[0];
  return { side, figure: "stone", ascii: "", name: {}, icon: null };
}
