import { MathUtils, Quaternion, Vector3 } from "three";
import { direction, easing, orientation, Y } from "../maths";
import { JOINTS, type Joint, type Joints, SIDES } from "./pose";

/** A person of size 1, standing at ease. */
const AT_EASE: Joints = {
  head: new Vector3(0, 1.56, 0),
  neck: new Vector3(0, 1.44, 0),
  torso: new Vector3(0, 1.17, 0),
  leftShoulder: new Vector3(0.18, 1.4, 0),
  leftElbow: new Vector3(0.23, 1.125, -0.01),
  leftHand: new Vector3(0.25, 0.88, 0.04),
  rightShoulder: new Vector3(-0.18, 1.4, 0),
  rightElbow: new Vector3(-0.23, 1.125, -0.01),
  rightHand: new Vector3(-0.25, 0.88, 0.04),
  leftHip: new Vector3(0.09, 0.9, 0),
  leftKnee: new Vector3(0.1, 0.48, 0.01),
  leftFoot: new Vector3(0.11, 0.08, 0),
  rightHip: new Vector3(-0.09, 0.9, 0),
  rightKnee: new Vector3(-0.1, 0.48, 0.01),
  rightFoot: new Vector3(-0.11, 0.08, 0),
};

/** Every joint but the neck, after the joint that it hangs from. */
const LINKS: [parent: Joint, child: Joint][] = [
  ["neck", "head"],
  ["neck", "torso"],
  ...SIDES.flatMap((side): [Joint, Joint][] => [
    ["neck", `${side}Shoulder`],
    [`${side}Shoulder`, `${side}Elbow`],
    [`${side}Elbow`, `${side}Hand`],
    ["torso", `${side}Hip`],
    [`${side}Hip`, `${side}Knee`],
    [`${side}Knee`, `${side}Foot`],
  ]),
];

// Time constants, in seconds.
const STILL = 0.07;
const FAST = 0.015;
const UNSEEN = 0.4;
const SIZE = 1;
/** Metres. A joint this far behind is moving, not trembling, and is followed fast. */
const TREMBLE = 0.06;

/** Makes a tracker's joints fit to draw: all 15, without their tremble, and with the body's size. */
export class Steadier {
  /** Relative to a person of 1.74 m. */
  size = 1;
  private joints: Joints | undefined;
  private heading = new Quaternion();

  /** Joints that do not tremble are left as they are, since smoothing would let a foot creep as it lands. */
  constructor(private readonly trembles = true) {}

  /** An unseen joint sinks to where it would hang at ease. With none seen, there is no answer. */
  follow(seen: Partial<Joints>, step: number): Joints | undefined {
    const anchor = seen.neck ? "neck" : JOINTS.find((joint) => seen[joint]);
    const anchorPosition = anchor && seen[anchor];
    if (!anchor || !anchorPosition) return undefined;
    this.measure(seen, this.joints ? easing(step, SIZE) : 1);

    const before = this.trembles ? this.joints : undefined;
    const neck = anchorPosition.clone().add(this.offsetAtEase(anchor, "neck"));
    const joints = { ...AT_EASE, neck: steady(before?.neck, neck, step) };
    for (const [parent, child] of LINKS) {
      const position = seen[child];
      if (position) {
        joints[child] = steady(before?.[child], position, step);
      } else {
        const goal = this.offsetAtEase(parent, child);
        const offset = before?.[child].clone().sub(before[parent]).lerp(goal, easing(step, UNSEEN)) ?? goal;
        joints[child] = offset.setLength(goal.length()).add(joints[parent]);
      }
    }
    this.joints = joints;
    return joints;
  }

  private measure(seen: Partial<Joints>, share: number): void {
    let [measured, standard] = [0, 0];
    for (const [parent, child] of LINKS) {
      const [start, end] = [seen[parent], seen[child]];
      // Trackers disagree on where in the skull the head joint is.
      if (!start || !end || child === "head") continue;
      measured += start.distanceTo(end);
      standard += AT_EASE[parent].distanceTo(AT_EASE[child]);
    }
    if (standard) this.size += (MathUtils.clamp(measured / standard, 0.2, 3) - this.size) * share;
    if (seen.leftShoulder && seen.rightShoulder) {
      this.heading = orientation(Y, direction(seen.rightShoulder, seen.leftShoulder));
    }
  }

  private offsetAtEase(from: Joint, to: Joint): Vector3 {
    return AT_EASE[to].clone().sub(AT_EASE[from]).multiplyScalar(this.size).applyQuaternion(this.heading);
  }
}

function steady(before: Vector3 | undefined, position: Vector3, step: number): Vector3 {
  if (!before) return position.clone();
  const haste = MathUtils.smoothstep(before.distanceTo(position), 0, TREMBLE);
  return before.clone().lerp(position, easing(step, MathUtils.lerp(STILL, FAST, haste)));
}
