// Where cells are drawn. The centre of the top left one is at 0, 0.

/** @import { Cell, View } from "../types.js" */
/** @typedef {{ x: number, y: number }} Point */

/** From one cell to the next. */
export const STEP = 100;

export class Geometry {
  /** @param {View} view @param {boolean} isFlipped */
  constructor({ columns, rows }, isFlipped) {
    this.columns = columns;
    this.rows = rows;
    this.isFlipped = isFlipped;
    /** About a pixel of a large board. Lines and labels scale by it, to look alike on any board. */
    this.hair = (Math.max(columns, rows) * STEP) / 720;
    /** From the outermost centres to the edge, with room for labels. */
    this.margin = STEP / 2 + 25 * this.hair;
    this.width = (columns - 1) * STEP + 2 * this.margin;
    this.height = (rows - 1) * STEP + 2 * this.margin;
    this.viewBox = `${-this.margin} ${-this.margin} ${this.width} ${this.height}`;
  }

  /** The centre of `cell`, which may be a fraction. @param {Cell} cell @returns {Point} */
  point({ column, row }) {
    return this.isFlipped
      ? { x: (this.columns - 1 - column) * STEP, y: row * STEP }
      : { x: column * STEP, y: (this.rows - 1 - row) * STEP };
  }

  /** @param {Point} point @returns {Cell | null} */
  cell({ x, y }) {
    const [across, down] = [Math.floor(x / STEP + 0.5), Math.floor(y / STEP + 0.5)];
    if (across < 0 || across >= this.columns || down < 0 || down >= this.rows) return null;
    return this.isFlipped
      ? { column: this.columns - 1 - across, row: down }
      : { column: across, row: this.rows - 1 - down };
  }

  /** A `transform` that puts a drawing on `cell`. @param {Cell} cell */
  onto(cell) {
    const { x, y } = this.point(cell);
    return `translate(${x} ${y})`;
  }

  /** Path data for a straight line. @param {Cell} from @param {Cell} to */
  line(from, to) {
    const [start, end] = [this.point(from), this.point(to)];
    return `M${start.x} ${start.y}L${end.x} ${end.y}`;
  }
}
