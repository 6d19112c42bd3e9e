// A piece, drawn around 0, 0. Its colours come from `board.css`.

/** @import { GameInfo, Piece } from "../types.js" */
/** @import { Point } from "./geometry.js" */
import { svg } from "../dom.js";
import { preferences } from "../preferences.js";
import { of } from "../sides.js";
import { kindOf } from "./cells.js";

const WEDGE = "M0-43 28-32 37 41H-37L-28-32z";
const CROWN = "M-17 13-22-11-9-1 0-18 9-1 22-11 17 13z";

/** @param {string} name @param {number} r */
const circle = (name, r, cx = 0, cy = 0) => svg("circle", { class: name, r, cx, cy });

/** @param {Piece} piece @param {string} character @param {boolean} isTurned */
function face({ icon }, character, isTurned) {
  const drawing =
    icon && preferences.pieces === "pictures"
      ? svg("path", { d: icon, transform: "scale(0.66) translate(-50 -50)" })
      : svg("text", { lang: "zh" }, character);
  return svg("g", { class: "face", transform: isTurned && "rotate(180)" }, drawing);
}

/** @param {Piece} piece @param {boolean} isFar */
function parts(piece, isFar) {
  const [{ figure }, isTurned] = [piece, isFar && preferences.turnFarSide];
  if (figure === "cross") return [svg("path", { class: "stroke", d: "M-24-24 24 24M24-24-24 24" })];
  if (figure === "ring") return [circle("stroke", 27)];
  if (figure === "stone") {
    const shadow = circle("shadow", 52, 3, 5);
    return [shadow, circle("stone", 46.5), circle("groove", 29), circle("gloss", 46.5)];
  }
  if (figure === "disc") {
    const body = [circle("shadow", 47, 1, 6), circle("rim", 39, 0, 4), circle("disc", 39, 0, -1)];
    const ridges = (piece.is_promoted ? [31] : [31, 22, 13]).map((r) => circle("ridge", r, 0, -1));
    return [...body, ...ridges, circle("bevel", 39, 0, -1)];
  }
  if (figure === "seed") return [circle("seed", 9), circle("gloss", 9)];
  if ("wedge" in figure) {
    const transform = isFar && "rotate(180)";
    const body = [svg("path", { class: "wedge", d: WEDGE }), face(piece, figure.wedge, false)];
    const side = svg("path", {
      class: "rim",
      d: WEDGE,
      transform: `translate(1 4) ${transform || ""}`,
    });
    return [side, svg("g", { transform }, ...body)];
  }
  if ("glyph" in figure) return [face(piece, figure.glyph, isTurned)];
  return [
    circle("shadow", 53, 2, 8),
    circle("rim", 44, 0, 3.5),
    circle("disc", 44, 0, -0.5),
    circle("bevel", 44, 0, -0.5),
    circle("inlay", 37.5, 0, -0.5),
    face(piece, figure.token, isTurned),
  ];
}

/** The class that colours `piece`. @param {Piece} piece @param {GameInfo} info */
export function colourOf({ side, is_neutral }, info) {
  return is_neutral ? "neutral" : of(info.sides, side).colour;
}

/** @param {Piece} piece @param {GameInfo} info @param {boolean} isFar Whether its owner sits opposite.
 * @param {Point} [ends] Those of the edge that it lies on, as which it is drawn. */
export function figure(piece, info, isFar = false, ends = undefined) {
  const owner = `${piece.is_neutral ? "" : piece.side} ${colourOf(piece, info)}`;
  if (ends) {
    const share = 1 - 14 / Math.hypot(ends.x, ends.y);
    const [x, y] = [ends.x * share, ends.y * share];
    return svg(
      "g",
      { class: `figure as-edge ${owner}` },
      svg("path", { d: `M${-x} ${-y} ${x} ${y}` }),
    );
  }
  const names = `figure as-${kindOf(piece.figure)} ${owner}${piece.is_promoted ? " promoted" : ""}`;
  const isCrowned = piece.is_promoted && typeof piece.figure === "string";
  const crown = isCrowned && svg("path", { class: "crown", d: CROWN });
  return svg("g", { class: names }, ...parts(piece, isFar), crown);
}
