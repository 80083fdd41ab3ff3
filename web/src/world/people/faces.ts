import { type BufferGeometry, Float32BufferAttribute } from "three";
import { areAlike, paintFace } from "../../figure/face";
import type { Expression } from "../../motion/expression";
import { Sheet } from "../meshes";
import type { Person } from "./person";

/** Pixels along the side of one face. */
export const CELL = 64;

/** The faces of a crowd side by side on one texture, so that they are drawn in one call. */
export class Faces extends Sheet {
  private readonly columns: number;
  private readonly painted: Expression[] = [];

  constructor(private readonly people: Person[]) {
    const columns = Math.ceil(Math.sqrt(people.length));
    super(columns * CELL, columns * CELL);
    this.columns = columns;
    for (const cell of people.keys()) this.paint(cell);
  }

  /** A copy of the mask of the person in this cell, which shows that cell. */
  castOn(mask: BufferGeometry, cell: number): BufferGeometry {
    const [own, { columns }] = [mask.getAttribute("uv"), this];
    const shared = new Float32BufferAttribute(2 * own.count, 2);
    const [column, row] = this.placeOf(cell);
    // A forehead runs on above the painted square, and a mask's own texture would stretch its edge there.
    const inside = (share: number) => Math.min(Math.max(share, 2 / CELL), 1 - 2 / CELL);
    for (let vertex = 0; vertex < own.count; vertex++) {
      const [u, v] = [inside(own.getX(vertex)), inside(own.getY(vertex))];
      shared.setXY(vertex, (column + u) / columns, 1 - (row + 1 - v) / columns);
    }
    return mask.clone().setAttribute("uv", shared);
  }

  /** Paints anew those whose change would be seen. */
  refresh(): void {
    for (const [cell, { visible, expression, facePixels }] of this.people.entries()) {
      if (!visible || !expression || !facePixels || facePixels > CELL) continue;
      const painted = this.painted[cell];
      // Painting is the dearest part of a crowd, so they may be twice as far out as a near face.
      if (!painted || !areAlike(painted, expression, facePixels / 2)) this.paint(cell);
    }
  }

  private paint(cell: number): void {
    const { expression, outfit } = this.people[cell] as Person;
    const [column, row] = this.placeOf(cell);
    paintFace(this.pen, [column * CELL, row * CELL, CELL], expression, outfit.complexion);
    if (expression) this.painted[cell] = expression;
    this.needsUpdate = true;
  }

  private placeOf(cell: number): [column: number, row: number] {
    return [cell % this.columns, Math.floor(cell / this.columns)];
  }
}
