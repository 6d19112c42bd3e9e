// Every sound is synthesised here.

import { preferences } from "./preferences.js";

/** Semitones above the keynote, in a pentatonic scale, where any two notes agree. */
const SCALE = [0, 2, 4, 7, 9];
const KEYNOTE_HERTZ = 196;

/** @type {AudioContext | undefined} */
let context;
/** @type {number | undefined} */
let nextPhrase;

/** Browsers allow sound only once the person has touched the page. */
function audio() {
  if (navigator.userActivation?.hasBeenActive === false) return undefined;
  context ??= new AudioContext();
  if (context.state !== "running") context.resume();
  return context;
}

// Safari also wants it started by the touch itself.
addEventListener("click", audio);
addEventListener("keyup", audio);

/** A pure tone that dies away.
 * @param {number} hertz @param {number} volume @param {number} seconds @param {number} delay */
function tone(hertz, volume, seconds, delay) {
  const context = audio();
  if (!context) return;
  const start = context.currentTime + delay;
  const source = new OscillatorNode(context, { frequency: hertz });
  const level = new GainNode(context, { gain: 0 });
  level.gain.setValueAtTime(0, start).linearRampToValueAtTime(volume, start + seconds / 150);
  level.gain.exponentialRampToValueAtTime(0.0001, start + seconds);
  source.connect(level).connect(context.destination);
  source.start(start);
  source.stop(start + seconds);
}

/** Struck wood: a few brief partials that are not in harmony. @param {number} hertz */
function knock(hertz, delay = 0) {
  for (const [ratio, volume] of [
    [1, 0.3],
    [2.57, 0.2],
    [4.64, 0.12],
    [7.9, 0.06],
  ]) {
    tone(hertz * ratio, volume, 0.13 / Math.sqrt(ratio), delay);
  }
}

/** A plucked string. @param {number} degree Of the scale. @param {number} volume
 * @param {number} seconds @param {number} delay */
function pluck(degree, volume, seconds, delay) {
  const octaves = Math.floor(degree / SCALE.length) + SCALE[degree % SCALE.length] / 12;
  for (const harmonic of [1, 2, 3]) {
    tone(
      KEYNOTE_HERTZ * 2 ** octaves * harmonic,
      volume / harmonic ** 2,
      seconds / harmonic,
      delay,
    );
  }
}

/** @param {number[]} degrees @param {number} gap */
function tune(degrees, gap) {
  degrees.forEach((degree, index) => pluck(degree, 0.14, 1.1, 0.12 + index * gap));
}

export const sounds = {
  move() {
    if (preferences.moveSound) knock(330);
  },
  capture() {
    if (!preferences.captureSound) return;
    knock(520);
    knock(240, 0.055);
  },
  check() {
    if (preferences.checkSound) tune([11, 11], 0.12);
  },
  /** @param {"won" | "lost" | "drawn"} result */
  result(result) {
    const tunes = { won: [5, 7, 8, 10], lost: [7, 6, 4], drawn: [8, 5] };
    if (preferences.resultSound) tune(tunes[result], 0.16);
  },
};

/** A few slow notes that wander over a low one. */
function playPhrase() {
  const roll = (/** @type {number} */ sides) => Math.floor(Math.random() * sides);
  let [degree, delay] = [5 + roll(5), 0];
  if (!document.hidden) {
    pluck([0, 3][roll(2)], 0.03, 7, 0);
    for (let notes = 2 + roll(3); notes > 0; notes -= 1) {
      delay += [0.45, 0.9][roll(2)];
      degree = Math.max(3, degree + [-2, -1, 1, 2][roll(4)]);
      pluck(degree, 0.035, 4, delay);
    }
  }
  nextPhrase = setTimeout(playPhrase, (delay + 2.7) * 1000);
}

/** Starts or stops the music, as preferred. */
export function followMusicSwitch() {
  if (preferences.music && nextPhrase === undefined) {
    playPhrase();
  } else if (!preferences.music && nextPhrase !== undefined) {
    clearTimeout(nextPhrase);
    context?.close();
    [context, nextPhrase] = [undefined, undefined];
  }
}
