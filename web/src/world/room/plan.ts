/** The geometry of a floor plan. A `Vector2` holds x and z. */
import { Vector2, type Vector3 } from "three";
import type { Spot, Wall } from "../protocol";

export function isWithin(corners: Spot[], [x, z]: Spot): boolean {
  const crossings = corners.filter(([x0, z0], index) => {
    const [x1, z1] = corners.at(index - 1) as Spot;
    return z0 > z !== z1 > z && x < x0 + ((z - z0) * (x1 - x0)) / (z1 - z0);
  });
  return crossings.length % 2 === 1;
}

/** A wall as a line on the floor. */
export class Line {
  readonly middle: Vector2;
  readonly heading: Vector2;
  /** It overhangs each end by half its thickness, so that two walls close their corner. */
  readonly length: number;

  constructor(readonly wall: Wall) {
    const [start, end] = [new Vector2(...wall.start), new Vector2(...wall.end)];
    this.middle = start.clone().lerp(end, 0.5);
    this.length = start.distanceTo(end) + wall.thickness;
    this.heading = start.equals(end) ? new Vector2(1, 0) : end.sub(start).normalize();
  }

  /** Radians about Y from +Z to its heading. */
  get bearing(): number {
    return Math.atan2(this.heading.x, this.heading.y);
  }

  /** The spot so many metres to one side of its middle. */
  beside(across: number): Spot {
    return [this.middle.x - across * this.heading.y, this.middle.y + across * this.heading.x];
  }

  /** Metres along it from its middle, and to the side. */
  measure({ x, z }: Vector3): { along: number; across: number } {
    const offset = new Vector2(x, z).sub(this.middle);
    return { along: this.heading.dot(offset), across: this.heading.cross(offset) };
  }

  /** From its face, seen from above. */
  distanceTo(point: Vector3): number {
    const { along, across } = this.measure(point);
    return Math.hypot(Math.max(Math.abs(along) - this.length / 2, 0), across) - this.wall.thickness / 2;
  }

  /** Whether the wall, up to `height`, is between two points. */
  hides(eye: Vector3, point: Vector3, height: number): boolean {
    const [from, to] = [this.measure(eye), this.measure(point)];
    if (from.across * to.across >= 0) return false;
    const share = from.across / (from.across - to.across);
    const along = from.along + share * (to.along - from.along);
    return Math.abs(along) < this.length / 2 && eye.y + share * (point.y - eye.y) < height;
  }
}
