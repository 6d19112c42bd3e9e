// One side's name plate.

/** @import { Offer, Side, State } from "../types.js" */
import { figure } from "../board/figures.js";
import { emblem } from "../board/picture.js";
import { html, svg, write } from "../dom.js";
import { of } from "../sides.js";
import { say, t } from "../words.js";

/** @param {Offer} offer @param {Side} side @param {"near" | "far"} place @param {() => void} onclick */
export function seat(offer, side, place, onclick) {
  const [who, doing] = [html("span", { class: "who" }), html("span", { class: "state" })];
  const badge = { viewBox: "-56 -56 112 112", class: "emblem", "aria-hidden": "true" };
  const element = html(
    "button",
    { class: `seat ${place}`, title: t("Change this player"), onclick },
    svg("svg", badge, figure(emblem(offer, side), offer.info)),
    html("strong", {}, say(of(offer.info.sides, side).name)),
    who,
    doing,
  );
  const show = (/** @type {State} */ { snapshot, seats, people }) => {
    const { outcome, turn, thinking } = snapshot;
    const isToMove = !outcome && turn === side;
    const isThinking = isToMove && thinking && !of(people, side);
    const turnWords = isThinking ? t("thinking") : t("to move");
    write(who, say(of(seats, side)));
    write(doing, isToMove ? turnWords : outcome?.winner === side ? t("winner") : "");
    element.classList.toggle("to-move", isToMove);
    element.classList.toggle("thinking", isThinking);
  };
  return { element, show };
}
