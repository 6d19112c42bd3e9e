// Where a board's sites are drawn, and with what outlines. A plain grid is a list of sites too.

/** @import { Cell, Site, View } from "../types.js" */
/** @typedef {{ x: number, y: number }} Point */
/**
 * @typedef {Point & { cell: Cell, shape: string, spine: [Point, Point], ends?: Point }} Place
 *   A site on the screen. A long one is measured from its `spine`. An edge's `ends` lie that far
 *   either way from its centre.
 */
import { STEP, holder, keyOf, kindOf, sitesOf } from "./cells.js";

/** How far a border reaches beyond its cells. */
export const RIM = 16;
/** Corners, clockwise. */
const HEXAGON = [0, -58, 50, -29, 50, 29, 0, 58, -50, 29, -50, -29];
const SQUARE = [-50, -50, 50, -50, 50, 50, -50, 50];

/** @param {Point} one @param {Point} other */
export const gap = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);
/** `share` of the way from one point to another. @param {Point} from @param {Point} to @param {number} share */
export const between = (from, to, share) => ({
  x: from.x + (to.x - from.x) * share,
  y: from.y + (to.y - from.y) * share,
});
/** Path data for lines through `points`. @param {Point[]} points */
export const through = (...points) => `M${points.map(({ x, y }) => `${x} ${y}`).join("L")}`;
/** A `transform` that puts a drawing on `point`. @param {Point} point */
export const shift = ({ x, y }) => `translate(${x} ${y})`;

/** The point of a line that is nearest to `point`. @param {[Point, Point]} line @param {Point} point */
export function nearestOn([from, to], point) {
  const along = (point.x - from.x) * (to.x - from.x) + (point.y - from.y) * (to.y - from.y);
  return between(from, to, Math.min(Math.max(along / gap(from, to) ** 2 || 0, 0), 1));
}

/** Path data for all that is within `r` of the line from `-end` to `end`. @param {Point} end @param {number} r */
function capsule({ x, y }, r) {
  const angle = Math.atan2(y, x);
  const [dx, dy] = [r * Math.sin(angle), -r * Math.cos(angle)];
  const arc = `A${r} ${r} 0 0 1`;
  return `M${x + dx} ${y + dy}${arc} ${x - dx} ${y - dy}L${-x - dx} ${-y - dy}${arc} ${dx - x} ${dy - y}z`;
}

/** What a geometry depends on. A game may add a site as it goes. @param {View} view */
export function planOf({ columns, rows, surface, layout }) {
  const sites = layout?.sites.map(({ cell, at, shape }) => [cell, at, shape]);
  return JSON.stringify([columns, rows, surface, sites, layout?.links]);
}

export class Geometry {
  /** By the keys of their cells. @type {Map<number, Place>} */
  #places = new Map();
  #isGrid;

  /** @param {View} view @param {boolean} isFlipped @param {boolean} isUpright Whether the screen is
   * narrow, so that a long board of hexagons, which has no near side, is better stood on end. */
  constructor(view, isFlipped, isUpright = false) {
    const sites = sitesOf(view);
    const span = (/** @type {"x" | "y"} */ axis) => {
      const all = sites.map(({ at }) => at[axis]);
      return Math.max(...all) - Math.min(...all) + STEP;
    };
    this.columns = view.columns;
    this.rows = view.rows;
    this.isFlipped = isFlipped;
    this.#isGrid = view.surface !== "sites";
    const isLong = span("x") > Math.max(1.3 * span("y"), 10 * STEP);
    this.mayStandOnEnd = isLong && sites.every(({ shape }) => shape === "hexagon");
    this.isOnEnd = isUpright && this.mayStandOnEnd;
    /** About a pixel of a large board. Lines and labels scale by it, to look alike on any board. */
    this.hair = Math.max(span("x"), span("y")) / 720;
    /** How far labels stand from the outermost centres. */
    this.toLabels = STEP / 2 + 11.5 * this.hair + (view.layout?.borders.length ? RIM : 0);

    for (const site of sites) this.#places.set(keyOf(site.cell), this.#locate(site, sites));
    this.places = [...this.#places.values()];
    const hasNamesBeside = !this.#isGrid && sites.some(({ name }) => name);
    this.hasHexagons = sites.some(({ shape }) => shape === "hexagon");
    // Labels among hexagons have spots of their own, so the margin need not hold them.
    const usual = this.hasHexagons ? 90 + RIM : this.toLabels + 13.5 * this.hair;
    const margin = Math.max(usual, hasNamesBeside ? 84 : 0);
    const centres = this.places.flatMap((it) => [it, ...it.spine]);
    const labels = (view.layout?.labels ?? []).map(([at]) => this.spot(at));
    const [across, down] = /** @type {const} */ (["x", "y"]).map((axis) => {
      const all = [
        ...centres.flatMap((it) => [it[axis] - margin, it[axis] + margin]),
        ...(this.hasHexagons ? labels : []).flatMap((it) => [it[axis] - 40, it[axis] + 40]),
      ];
      return [Math.min(...all), Math.max(...all)];
    });
    this.width = across[1] - across[0];
    this.height = down[1] - down[0];
    this.viewBox = `${across[0]} ${down[0]} ${this.width} ${this.height}`;
  }

  /** @param {Site} site @param {Site[]} sites @returns {Place} */
  #locate({ cell, at, shape }, sites) {
    const centre = this.spot(at);
    /** @type {Place} */
    const place = { ...centre, cell, shape: kindOf(shape), spine: [centre, centre] };
    if (shape === "store") {
      place.spine = [this.spot({ ...at, y: at.y - 50 }), this.spot({ ...at, y: at.y + 50 })];
    } else if (typeof shape === "object") {
      const [one, other] = shape.edge.map((end) =>
        this.spot(sites.find((it) => keyOf(it.cell) === keyOf(end))?.at ?? at),
      );
      const share = Math.min(STEP / gap(one, other), 0.5);
      place.spine = [between(one, other, share), between(other, one, share)];
      place.ends = { x: (other.x - one.x) / 2, y: (other.y - one.y) / 2 };
    } else if (shape === "hand" && sites.filter((it) => it.cell.row === cell.row).length === 1) {
      // A hand of one kind has the board's whole width to spread out in.
      const all = sites.map((it) => it.at.x);
      const x = holder(cell) === "first" ? Math.max(...all) : Math.min(...all);
      place.spine[1] = this.spot({ ...at, x });
    }
    return place;
  }

  /** A direction of the layout, on the screen. @param {Point} way @returns {Point} */
  turn({ x, y }) {
    const sign = this.isFlipped ? -1 : 1;
    return this.isOnEnd ? { x: sign * y, y: sign * x } : { x: sign * x, y: -sign * y };
  }

  /** A spot of the layout, on the screen. @param {Point} spot @returns {Point} */
  spot({ x, y }) {
    const [right, top] = [(this.columns - 1) * STEP, (this.rows - 1) * STEP];
    return this.turn(this.isFlipped ? { x: x - right, y } : { x, y: y - top });
  }

  /** @param {Cell} cell */
  place(cell) {
    return this.#places.get(keyOf(cell));
  }

  /** The centre of `cell`. @param {Cell} cell @returns {Point} */
  point(cell) {
    const { x, y } = this.place(cell) ?? this.crossing(cell);
    return { x, y };
  }

  /** Where `cell`, which may be a fraction, lies on a grid. @param {Cell} cell */
  crossing({ column, row }) {
    return this.spot({ x: column * STEP, y: row * STEP });
  }

  /** The nearest cell that is played on, if `point` is on the board. @param {Point} point */
  cell(point) {
    let [nearest, least] = [/** @type {Cell | null} */ (null), Infinity];
    for (const { cell, shape, spine } of this.places) {
      if (shape === "dot" || shape === "area") continue;
      const { x, y } = nearestOn(spine, point);
      const reach = shape === "edge" ? STEP : this.#isGrid ? STEP / 2 : 0.7 * STEP;
      const isNear = Math.max(Math.abs(x - point.x), Math.abs(y - point.y)) <= reach;
      if (isNear && gap({ x, y }, point) < least) [nearest, least] = [cell, gap({ x, y }, point)];
    }
    return nearest;
  }

  /** The corners of a hexagon, or else of a square, around 0, 0. @param {Cell} cell */
  corners(cell) {
    const all = this.place(cell)?.shape === "hexagon" ? HEXAGON : SQUARE;
    return all.flatMap((x, at) => (at % 2 ? [] : this.turn({ x, y: all[at + 1] })));
  }

  /** Whether `cell` fills a square. @param {Cell} cell */
  isSquare(cell) {
    const shape = this.place(cell)?.shape ?? "";
    return this.#isGrid || ["square", "dark-square", "hand"].includes(shape);
  }

  /** Path data for the shape of `cell` around 0, 0, less `inset`. @param {Cell} cell */
  outline(cell, inset = 0) {
    const { shape, ends } = this.place(cell) ?? {};
    const [origin, size] = [{ x: 0, y: 0 }, (shape === "area" ? 2 : 1) - inset / 50];
    if (ends) return capsule(between(ends, origin, 38 / gap(ends, origin)), 22 - inset);
    if (this.isSquare(cell) || shape === "hexagon" || shape === "area") {
      return `${through(...this.corners(cell).map((it) => between(origin, it, size)))}z`;
    }
    return capsule({ x: 0, y: shape === "store" ? 50 : 0 }, (shape === "dot" ? 28 : 50) - inset);
  }

  /** A `transform` that puts a drawing on `cell`. @param {Cell} cell */
  onto(cell) {
    return shift(this.point(cell));
  }

  /** Path data for a straight line on a grid. @param {Cell} from @param {Cell} to */
  line(from, to) {
    return through(this.crossing(from), this.crossing(to));
  }
}
