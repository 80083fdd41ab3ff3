import { MathUtils, type Quaternion, Vector3 } from "three";
import { direction, midpoint, orientation, swing, turn, X, Y, Z } from "../maths";
import type { Facing } from "../motion/expression";
import { type Fingers, findFingers } from "../motion/fingers";
import { JOINTS, type Joints, OUTWARD, type Pose, type Side, worldRotation } from "../motion/pose";
import { BALL_OF_FOOT, HALF_HIPS, HALF_SHOULDERS, NECK_LENGTH, SOLE_DEPTH } from "./shapes";

export interface Frame {
  position: Vector3;
  rotation: Quaternion;
}

export interface Trunk {
  pelvis: Frame;
  /** The control point of the spine's curve. */
  waist: Vector3;
  /** Midway between the shoulders. */
  chest: Frame;
  /** The shoulders' width, relative to the modelled one. */
  breadth: number;
}

/** Its two bones point down their frames' Y axes. Its end is a hand or foot, unturned in a T-pose. */
export interface Limb {
  upper: Frame;
  lower: Frame;
  end: Frame;
}

/** Where each part of a figure of size 1 goes. */
export interface Posture {
  trunk: Trunk;
  head: Frame;
  arms: Record<Side, Limb>;
  fingers: Record<Side, Fingers>;
  legs: Record<Side, Limb & { toes: Quaternion }>;
}

type Rotations = Pose["rotations"];
export type WholePose = Pose & { joints: Joints };

const TOE_OUT = 0.15;
const HEEL = new Vector3(0, -SOLE_DEPTH, -0.05);
/** Radians that a tracked face can turn the head from where the chest would carry it. */
const NECK_RANGE = 1.2;
/** Radians that an arm turns outwards on its way from level to overhead, as a real one must. */
const OVERHEAD_TWIST = 0.9;

/**
 * Joints settle all that they can. Rotations, if there are any, turn the head, hands, fingers and feet, and
 * failing those `facing` turns the head. `size` is the body's, relative to a person of 1.74 m.
 */
export function findPosture(
  { joints: measured, rotations }: WholePose,
  size: number,
  facing: Facing,
): Posture {
  const joints = { ...measured };
  for (const joint of JOINTS) joints[joint] = measured[joint].clone().divideScalar(size);
  const trunk = findTrunk(joints);
  return {
    trunk,
    head: findHead(joints, rotations, trunk.chest, facing),
    arms: {
      left: findArm("left", joints, rotations, trunk),
      right: findArm("right", joints, rotations, trunk),
    },
    fingers: { left: findFingers("left", rotations), right: findFingers("right", rotations) },
    legs: {
      left: findLeg("left", joints, rotations, trunk),
      right: findLeg("right", joints, rotations, trunk),
    },
  };
}

function findTrunk({ torso, neck, leftHip, rightHip, leftShoulder, rightShoulder }: Joints): Trunk {
  const hips = midpoint(leftHip, rightHip);
  // Trackers put the neck at any height, but agree on the shoulders.
  const top = midpoint(leftShoulder, rightShoulder);
  top.add(neck.clone().sub(top).projectOnPlane(direction(torso, neck)).multiplyScalar(0.5));
  const across = direction(rightShoulder, leftShoulder);
  const upright = orientation(direction(torso, top), across);
  return {
    pelvis: { position: hips, rotation: orientation(direction(hips, torso), direction(rightHip, leftHip)) },
    waist: midpoint(hips, top).lerp(torso, 1.5),
    chest: { position: top, rotation: upright.slerp(swing(upright, X, across), 0.6) },
    breadth: MathUtils.clamp(leftShoulder.distanceTo(rightShoulder) / (2 * HALF_SHOULDERS), 0.92, 1.15),
  };
}

function findHead({ head, neck }: Joints, rotations: Rotations, chest: Frame, facing: Facing): Frame {
  // The head joint may be the skull's base or its middle, so only its direction is used.
  const up = direction(neck, head).add(Y.clone().applyQuaternion(chest.rotation)).normalize();
  const carried = swing(chest.rotation, Y, up);
  const turned = carried.clone().rotateTowards(facing.rotation, NECK_RANGE);
  return {
    position: chest.position.clone().addScaledVector(up, NECK_LENGTH),
    rotation: worldRotation(rotations, "head") ?? carried.slerp(turned, facing.weight),
  };
}

/** Takes an arm's bone from hanging down to its place in a T-pose. */
export function armLift(side: Side): Quaternion {
  return turn(Z, (OUTWARD[side] * Math.PI) / 2);
}

function findArm(side: Side, joints: Joints, rotations: Rotations, { chest, breadth }: Trunk): Limb {
  const outward = OUTWARD[side];
  const socket = within(chest, new Vector3(outward * breadth * HALF_SHOULDERS, 0, 0));
  const shoulder = midpoint(socket, joints[`${side}Shoulder`]);
  const lift = armLift(side);
  const [elbow, wrist] = [joints[`${side}Elbow`], joints[`${side}Hand`]];
  const raised = Math.max(0, direction(shoulder, elbow).dot(Y.clone().applyQuaternion(chest.rotation)));
  const unbent = swing(chest.rotation.clone().multiply(lift), Y, direction(elbow, shoulder));
  unbent.multiply(turn(Y, outward * OVERHEAD_TWIST * raised));
  const bones = findBones(unbent, [shoulder, elbow, wrist], "forwards");
  const rotation =
    worldRotation(rotations, `${side}Hand`) ?? bones.lower.rotation.clone().multiply(lift.invert());
  return { ...bones, end: { position: wrist, rotation } };
}

function findLeg(side: Side, joints: Joints, rotations: Rotations, { pelvis }: Trunk): Posture["legs"][Side] {
  const hip = within(pelvis, new Vector3(OUTWARD[side] * HALF_HIPS, 0, 0));
  const [knee, ankle] = [joints[`${side}Knee`], joints[`${side}Foot`].clone()];
  const level = orientation(Y, X.clone().applyQuaternion(pelvis.rotation));
  let rotation = worldRotation(rotations, `${side}Foot`);
  if (!rotation) {
    // Near the floor a foot is taken to stand on it. Higher up, it follows the shin.
    const flat = level.clone().multiply(turn(Y, OUTWARD[side] * TOE_OUT));
    const lifted = MathUtils.smoothstep(ankle.y, SOLE_DEPTH + 0.04, SOLE_DEPTH + 0.16);
    rotation = flat.clone().slerp(swing(flat, Y, direction(ankle, knee)), lifted);
    ankle.y = MathUtils.lerp(SOLE_DEPTH, ankle.y, lifted);
  }
  for (const contact of [HEEL, BALL_OF_FOOT.clone().setY(-SOLE_DEPTH)]) {
    ankle.y = Math.max(ankle.y, -contact.clone().applyQuaternion(rotation).y);
  }
  const end = { position: ankle, rotation };
  return { ...findBones(pelvis.rotation, [hip, knee, ankle], "backwards"), end, toes: findToes(end) };
}

/** Toes that would dig into the floor lie flat on it. */
function findToes(foot: Frame): Quaternion {
  const dip = Math.asin(MathUtils.clamp(-Z.clone().applyQuaternion(foot.rotation).y, 0, 1));
  const pressed = 1 - MathUtils.smoothstep(within(foot, BALL_OF_FOOT).y, 0.03, 0.09);
  return foot.rotation.clone().multiply(turn(X, -dip * pressed));
}

function findBones(
  parent: Quaternion,
  [root, middle, end]: [Vector3, Vector3, Vector3],
  bends: "forwards" | "backwards",
): Omit<Limb, "end"> {
  const upper = swing(parent, Y, direction(middle, root));
  const onward = direction(middle, end).applyQuaternion(upper.clone().invert());
  upper.multiply(turn(Y, hingeTwist(onward, bends === "forwards" ? 1 : -1)));
  return {
    upper: { position: root, rotation: upper },
    lower: { position: middle, rotation: swing(upper, Y, direction(end, middle)) },
  };
}

/**
 * The twist of an upper bone that lines its hinge up with the lower one, which points `onward` in its frame.
 * It fades out for a straight limb and for one bent the wrong way, where a tremble would flip it.
 */
function hingeTwist(onward: Vector3, bendSign: number): number {
  const twist = Math.atan2(bendSign * onward.x, bendSign * onward.z);
  const bent = MathUtils.smoothstep(Math.PI - onward.angleTo(Y), 0.1, 0.7);
  return twist * bent * (1 - MathUtils.smoothstep(Math.abs(twist), 0.9, Math.PI));
}

export function within(frame: Frame, offset: Vector3): Vector3 {
  return offset.clone().applyQuaternion(frame.rotation).add(frame.position);
}
