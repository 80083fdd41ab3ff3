import { JOINTS, type Pose } from "../motion/pose";

/** Metres from a bone's joint to the furthest skin that no other joint accounts for: a nose, a toe, a nail. */
const LEVER = 0.12;
/** Seconds. However still a body seems, it is posed this often, so that no slow change is lost. */
const LONGEST_REST = 0.5;

/** Reckons how far a body has moved since it was last posed, which is much cheaper than posing it. */
export class Stir {
  private newest: { time: number; pose: Pose } | undefined;
  /** Metres a second between each of the last three poses, since it is those that are being played. */
  private speeds = [Infinity, Infinity];
  private moved = 0;
  private rested = 0;

  add(time: number, pose: Pose): void {
    const { newest } = this;
    const speed =
      newest && time > newest.time ? furthest(newest.pose, pose) / (time - newest.time) : Infinity;
    this.speeds = [speed, this.speeds[0] ?? 0];
    this.newest = { time, pose };
  }

  /** Makes the next answer come at once. */
  startle(): void {
    this.moved = Infinity;
  }

  /** Lets time pass. If the body may be `leeway` metres out by now, gives the seconds since the last answer. */
  due(step: number, leeway: number): number | null {
    this.moved += Math.max(...this.speeds) * step;
    this.rested += step;
    const { moved, rested } = this;
    if (moved < leeway && rested < LONGEST_REST) return null;
    this.moved = this.rested = 0;
    return rested;
  }
}

/** Roughly the most metres that any part goes from one pose to the other. */
function furthest(from: Pose, to: Pose): number {
  let [metres, likeness] = [0, 1];
  for (const joint of JOINTS) {
    const [start, end] = [from.joints[joint], to.joints[joint]];
    if (start && end) metres = Math.max(metres, start.distanceTo(end));
  }
  for (const [bone, end] of to.rotations) {
    likeness = Math.min(likeness, Math.abs(from.rotations.get(bone)?.dot(end) ?? 1));
  }
  return Math.max(metres, LEVER * 2 * Math.acos(likeness));
}
