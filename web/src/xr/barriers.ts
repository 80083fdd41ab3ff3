import { Line3, Vector3 } from "three";
import type { Layout, Spot } from "../world/protocol";

/** Metres that the eyes keep from any surface. */
const CLEARANCE = 0.2;
/** Short enough that no step ends on the far side. */
const STEP = CLEARANCE / 2;
const MOST_STEPS = 50;
/** Metres from a side line out to the net's post. */
const TO_POST = 0.5;

/** What a head cannot pass: the walls, the edge of the floor and a net. Heights are left out. */
export class Barriers {
  private readonly lines: { line: Line3; clearance: number }[] = [];

  constructor({ walls, floor, court }: Layout) {
    for (const { start, end, thickness } of walls) this.add(start, end, thickness);
    for (const [index, corner] of floor.entries()) this.add(corner, floor.at(index - 1) as Spot);
    if (court) this.add([-court.width / 2 - TO_POST, 0], [court.width / 2 + TO_POST, 0]);
  }

  /** How far a move over the floor gets, sliding along whatever it meets. */
  slide(from: Vector3, to: Vector3): Vector3 {
    const [at, nearest] = [from.clone(), new Vector3()];
    const stride = to.clone().sub(from);
    const steps = Math.min(Math.ceil(stride.length() / STEP), MOST_STEPS);
    stride.divideScalar(steps || 1).clampLength(0, STEP);
    for (let step = 0; step < steps; step++) {
      at.add(stride);
      for (const { line, clearance } of this.lines) {
        line.closestPointToPoint(at, true, nearest);
        if (at.distanceTo(nearest) < clearance) at.sub(nearest).setLength(clearance).add(nearest);
      }
    }
    return at;
  }

  private add(start: Spot, end: Spot, thickness = 0): void {
    this.lines.push({ line: new Line3(onFloor(start), onFloor(end)), clearance: CLEARANCE + thickness / 2 });
  }
}

export function onFloor([x, z]: Spot): Vector3 {
  return new Vector3(x, 0, z);
}
