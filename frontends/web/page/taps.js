// A tap acts once, and only on what was on show when it began.
//
// A board acts as the finger lifts, and the browser's click comes later, to whatever lies there by
// then. The second half of a double tap likewise lands on what the first has opened or uncovered.

import { find } from "./dom.js";

/** Taps this many milliseconds apart or fewer are a double tap. */
const DOUBLE_TAP = 500;
/** Nobody has read a dialog or a screen that is younger than this, in milliseconds. */
const GLANCE = 350;
/** How far apart the halves of a double tap may land, in CSS pixels. */
const STRAY = { touch: 24, other: 4 };
/** A click later than this after a pointer was lifted, in milliseconds, is a screen reader's. */
const ECHO = 1000;

/** @type {{ down: PointerEvent, layer: unknown, isSpent: boolean, liftedAt?: number } | undefined} */
let press;
let changedAt = -Infinity;

/** The open dialog, or else the kind of screen. */
function layer() {
  return document.querySelector("dialog") ?? find("main").firstElementChild?.classList[0];
}

/** Whether `event` repeats the last press, on something that the last press did not see.
 * @param {PointerEvent} event */
function isStrayRepeat({ clientX, clientY, pointerType, timeStamp }) {
  if (!press || press.layer === layer() || press.down.pointerType !== pointerType) return false;
  const distance = Math.hypot(clientX - press.down.clientX, clientY - press.down.clientY);
  const isSoon = timeStamp - (press.liftedAt ?? 0) < DOUBLE_TAP || timeStamp - changedAt < GLANCE;
  return isSoon && distance <= (pointerType === "touch" ? STRAY.touch : STRAY.other);
}

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** @param {PointerEvent} event */
function begin(event) {
  press = { down: event, layer: layer(), isSpent: isStrayRepeat(event) };
  if (press.isSpent) swallow(event);
}

/** @param {MouseEvent} event */
function follow(event) {
  const isFromKeyboard = event.type === "click" && event.detail === 0;
  if (!press || isFromKeyboard || event.timeStamp - (press.liftedAt ?? Infinity) > ECHO) return;
  if (event.type === "pointerup") press.liftedAt = event.timeStamp;
  if (press.isSpent || press.layer !== layer()) swallow(event);
}

export function guardTaps() {
  let shown = layer();
  const watcher = new MutationObserver(() => {
    if (shown !== layer()) [shown, changedAt] = [layer(), performance.now()];
  });
  for (const parent of [document.body, find("main")]) watcher.observe(parent, { childList: true });
  addEventListener("pointerdown", begin, { capture: true });
  addEventListener("pointercancel", () => (press = undefined), { capture: true });
  for (const type of /** @type {const} */ (["pointerup", "mousedown", "click"])) {
    addEventListener(type, follow, { capture: true });
  }
}
