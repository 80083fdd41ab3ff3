import { MathUtils, Quaternion, Vector3 } from "three";
import { direction, swing, X, Y } from "../maths";
import type { Side } from "../motion/pose";
import type { Path } from "./loft";
import type { Frame, Limb, Posture, Trunk } from "./posture";
import { ARM_BONES, BALL_OF_FOOT, LEG_BONES, NECK_LENGTH, TRUNK_LENGTH } from "./shapes";

const UNSCALED = new Vector3(1, 1, 1);

export type PathOf = (posture: Posture) => Path;

export const trunkOf: PathOf = ({ trunk }) => trunkPath(trunk, TRUNK_LENGTH);
export const neckOf: PathOf = ({ trunk, head }) => neckPath(trunk.chest, head, NECK_LENGTH);

export function limbsOf(side: Side): Record<"sleeve" | "arm" | "leg" | "foot", PathOf> {
  return {
    sleeve: ({ trunk, arms }) => sleevePath(trunk.chest, arms[side], ARM_BONES[0]),
    arm: ({ arms }) => limbPath(arms[side], ...ARM_BONES),
    leg: ({ legs }) => limbPath(legs[side], ...LEG_BONES),
    foot: ({ legs }) => footPath(legs[side].end, legs[side].toes, BALL_OF_FOOT),
  };
}

/** From the hips at height 0 to the shoulders at `length`, and straight on beyond both. */
function trunkPath({ pelvis, waist, chest, breadth }: Trunk, length: number): Path {
  return (y, placement) => {
    const share = MathUtils.clamp(y / length, 0, 1);
    const rotation = pelvis.rotation.clone().slerp(chest.rotation, MathUtils.smoothstep(share, 0.05, 0.85));
    const centre = bezier(pelvis.position, waist, chest.position, share).add(
      along(rotation, y - share * length),
    );
    placement.compose(centre, rotation, new Vector3(MathUtils.lerp(1, breadth, share), 1, 1));
  };
}

/** From a limb's root at height 0 down through its two bones, with the corner between them rounded. */
function limbPath({ upper, lower, end }: Limb, upperLength: number, lowerLength: number): Path {
  const rounding = 0.13 * lowerLength;
  const onBones = (distance: number): Vector3 => {
    if (distance < 0) return along(upper.rotation, -distance).add(upper.position);
    if (distance < upperLength) return upper.position.clone().lerp(lower.position, distance / upperLength);
    return lower.position.clone().lerp(end.position, (distance - upperLength) / lowerLength);
  };
  const [entry, exit] = [onBones(upperLength - rounding), onBones(upperLength + rounding)];
  return (y, placement) => {
    const share = MathUtils.clamp((-y - upperLength + rounding) / (2 * rounding), 0, 1);
    const centre = share > 0 && share < 1 ? bezier(entry, lower.position, exit, share) : onBones(-y);
    placement.compose(centre, upper.rotation.clone().slerp(lower.rotation, share), UNSCALED);
  };
}

/** From inside the chest, round the shoulder at height 0 and down the upper arm, so that no ball shows. */
function sleevePath(chest: Frame, { upper, lower }: Limb, upperLength: number): Path {
  const stretch = upper.position.distanceTo(lower.position) / upperLength;
  const rounding = 0.05;
  const inward = direction(upper.position, along(chest.rotation, 0.015).add(chest.position));
  const collar = swing(chest.rotation, Y, inward);
  // The arm twists inside the sleeve, whose oval would otherwise puff the shoulder up.
  const cuff = swing(collar, Y, along(upper.rotation, 1));
  const entry = along(collar, rounding).add(upper.position);
  const exit = along(upper.rotation, -rounding).add(upper.position);
  return (y, placement) => {
    const within = MathUtils.clamp(y, -rounding, rounding);
    const share = MathUtils.inverseLerp(rounding, -rounding, within);
    const rotation = collar.clone().slerp(cuff, share);
    const centre = bezier(entry, upper.position, exit, share).add(
      along(rotation, (y - within) * (y < 0 ? stretch : 1)),
    );
    placement.compose(centre, rotation, UNSCALED);
  };
}

/** From the top of the chest at height 0 to the base of the skull at `length`. */
function neckPath(chest: Frame, head: Frame, length: number): Path {
  return (y, placement) => {
    const share = MathUtils.clamp(y / length, 0, 1);
    const rotation = chest.rotation.clone().slerp(head.rotation, share * share);
    const centre = chest.position.clone().lerp(head.position, share);
    placement.compose(centre.add(along(rotation, y - share * length)), rotation, UNSCALED);
  };
}

/** From heel to toe, with the sections' +Z downwards. It folds at `ball`, given from the ankle. */
function footPath(foot: Frame, toes: Quaternion, ball: Vector3): Path {
  const pivot = ball.clone().applyQuaternion(foot.rotation).add(foot.position);
  const layFlat = foot.rotation.clone().setFromAxisAngle(X, Math.PI / 2);
  return (y, placement) => {
    const rotation = foot.rotation.clone().slerp(toes, MathUtils.smoothstep(y - ball.z, -0.04, 0.02));
    const centre = new Vector3(0, -ball.y, y - ball.z).applyQuaternion(rotation).add(pivot);
    placement.compose(centre, rotation.multiply(layFlat), UNSCALED);
  };
}

/** A finger or thumb of a flat hand. */
export interface Digit {
  root: Vector3;
  heading: Vector3;
  /** How far from the root each of its bones starts. */
  joints: number[];
}

/** From a digit's root at height 0 to its tip, with each bone turned relative to the one before it. */
export function digitPath({ root, heading, joints }: Digit, turns: Quaternion[]): Path {
  const rounding = 0.008;
  const lie = new Quaternion().setFromUnitVectors(Y, heading);
  const [centre, rotation, bend, stride] = [new Vector3(), new Quaternion(), new Quaternion(), new Vector3()];
  return (y, placement) => {
    centre.copy(root);
    rotation.identity();
    turns.forEach((turn, bone) => {
      const [start = 0, end = Infinity] = [joints[bone], joints[bone + 1]];
      rotation.multiply(bend.identity().slerp(turn, MathUtils.smoothstep(y - start, -rounding, rounding)));
      const covered = MathUtils.clamp(y, bone ? start : -Infinity, end) - start;
      centre.addScaledVector(stride.copy(heading).applyQuaternion(rotation), covered);
    });
    placement.compose(centre, rotation.multiply(lie), UNSCALED);
  };
}

function along(rotation: Quaternion, distance: number): Vector3 {
  return new Vector3(0, distance, 0).applyQuaternion(rotation);
}

function bezier(start: Vector3, control: Vector3, end: Vector3, share: number): Vector3 {
  return start.clone().lerp(control, share).lerp(control.clone().lerp(end, share), share);
}
