// A piece, drawn around 0, 0. Its colours come from `board.css`.

/** @import { GameInfo, Piece } from "../types.js" */
import { svg } from "../dom.js";
import { preferences } from "../preferences.js";
import { of } from "../sides.js";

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

/** @param {Piece} piece @param {boolean} isTurned */
function parts(piece, isTurned) {
  const { figure } = piece;
  if (figure === "cross") return [svg("path", { class: "stroke", d: "M-24-24 24 24M24-24-24 24" })];
  if (figure === "ring") return [circle("stroke", 27)];
  if (figure === "stone") {
    const shadow = circle("shadow", 52, 3, 5);
    return [shadow, circle("stone", 46.5), circle("groove", 29), circle("gloss", 46.5)];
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

/** @param {Piece} piece @param {GameInfo} info */
export function figure(piece, info, isTurned = false) {
  const kind = typeof piece.figure === "string" ? piece.figure : Object.keys(piece.figure)[0];
  const names = `figure as-${kind} ${piece.side} ${of(info.sides, piece.side).colour}`;
  return svg("g", { class: names }, ...parts(piece, isTurned));
}
