import { Bone, type BufferGeometry, Float32BufferAttribute, MathUtils, Matrix4 } from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import type { Path } from "../../figure/loft";
import { dyed } from "../meshes";

export type Piece = [shape: BufferGeometry, colour: string];

/** Shapes that move with bones, for the graphics card to bend. Set their placements, then call `place`. */
export class Skin {
  readonly bones: Bone[] = [];
  private readonly placements: Matrix4[] = [];
  private readonly shapes: BufferGeometry[] = [];

  /** Pieces that move as one. Returns the placement to set. */
  addRigid(pieces: Piece[]): Matrix4 {
    for (const piece of pieces) this.bind(piece, () => 0);
    return this.addBone();
  }

  /**
   * Lofts that bend along one path, with a bone at each of these rising heights. A ring between two bones goes
   * between their placements, so straight stretches need none. Returns the placements and what bends them.
   */
  addBending(heights: number[], pieces: Piece[]): { placements: Matrix4[]; bend(path: Path): void } {
    for (const piece of pieces) {
      const points = piece[0].getAttribute("position");
      this.bind(piece, (vertex) => placeAmong(heights, points.getY(vertex)));
      for (let vertex = 0; vertex < points.count; vertex++) points.setY(vertex, 0);
    }
    const placements = heights.map(() => this.addBone());
    const bend = (path: Path) => {
      for (const [bone, placement] of placements.entries()) path(heights[bone] ?? 0, placement);
    };
    return { placements, bend };
  }

  /** Moves the bones to their placements within a body's own. */
  place(body: Matrix4): void {
    for (const [index, placement] of this.placements.entries()) {
      this.bones[index]?.matrixWorld.multiplyMatrices(body, placement);
    }
  }

  /** The pieces that were added since the last call. */
  merged(): BufferGeometry {
    return mergeGeometries(this.shapes.splice(0));
  }

  private addBone(): Matrix4 {
    const placement = new Matrix4();
    this.bones.push(new Bone());
    this.placements.push(placement);
    return placement;
  }

  /** `placeOf` gives a vertex's place among the bones that are added next, such as 1.5 for between two. */
  private bind([shape, colour]: Piece, placeOf: (vertex: number) => number): void {
    const { count } = shape.getAttribute("position");
    const [bones, weights] = [
      new Float32BufferAttribute(4 * count, 4),
      new Float32BufferAttribute(4 * count, 4),
    ];
    for (let vertex = 0; vertex < count; vertex++) {
      const place = this.bones.length + placeOf(vertex);
      bones.setXY(vertex, Math.floor(place), Math.ceil(place));
      weights.setXY(vertex, 1 - (place % 1), place % 1);
    }
    this.shapes.push(
      dyed(shape, colour).setAttribute("skinIndex", bones).setAttribute("skinWeight", weights),
    );
  }
}

function placeAmong(heights: number[], y: number): number {
  const passed = (top: number, below: number) => MathUtils.inverseLerp(heights[below] ?? 0, top, y);
  return heights.slice(1).reduce((place, top, below) => place + MathUtils.clamp(passed(top, below), 0, 1), 0);
}
