// Where the arrow keys lead from each site.

/** @import { Cell } from "../types.js" */
/** @import { Place } from "./geometry.js" */
import { keyOf } from "./cells.js";

export const ARROWS = ["ArrowRight", "ArrowDown", "ArrowLeft", "ArrowUp"];
/** Further than any two sites are apart. */
const FAR = 1e6;

/** @param {Place[]} places @param {Set<string>} links */
function table(places, links) {
  return places.map((from, here) => {
    const [best, least] = [ARROWS.map(() => here), ARROWS.map(() => Infinity)];
    places.forEach((to, there) => {
      let [ahead, aside] = [to.x - from.x, to.y - from.y];
      const distance = Math.hypot(ahead, aside);
      for (const arrow of ARROWS.keys()) {
        const isInCone = -ahead < aside && aside <= ahead;
        const isAlongLink = aside === 0 && links.has(`${keyOf(from.cell)} ${keyOf(to.cell)}`);
        // A tie goes clockwise, so that the opposite arrow leads back.
        const cost = (isAlongLink ? 0 : isInCone ? FAR : 2 * FAR) + distance - Math.sign(aside) / 2;
        if (ahead > 0 && cost < least[arrow]) [best[arrow], least[arrow]] = [there, cost];
        [ahead, aside] = [aside, -ahead];
      }
    });
    return best;
  });
}

/** Whether every site can be reached from every other. @param {number[][]} steps */
function isConnected(steps) {
  return steps.every((_, start) => {
    const reached = new Set([start]);
    for (const site of reached) steps[site].forEach((next) => reached.add(next));
    return reached.size === steps.length;
  });
}

/**
 * For each place, where each of `ARROWS` leads: along a link that lies straight that way, or else
 * to the nearest place in a cone of 90 degrees, or else to the nearest on that side at all.
 *
 * The cones alone make a Yao graph, which is connected. Links are ignored if they would spoil that.
 * @param {Place[]} places @param {[Cell, Cell][]} links
 */
export function steps(places, links) {
  const pairs = links.flatMap((ends) => [ends, ends.toReversed()]);
  const linked = table(places, new Set(pairs.map((ends) => ends.map(keyOf).join(" "))));
  return links.length === 0 || isConnected(linked) ? linked : table(places, new Set());
}
