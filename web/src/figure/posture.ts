import { MathUtils, type Quaternion, Vector3 } from "three";
import { direction, midpoint, orientation, swing, turn, X, Y, Z } from "../maths";
import { type Joints, type Pose, type Side, worldRotation } from "../motion/pose";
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
  legs: Record<Side, Limb & { toes: Quaternion }>;
}

type Rotations = Pose["rotations"];

const OUTWARD = { left: 1, right: -1 };
const TOE_OUT = 0.15;
const HEEL = new Vector3(0, -SOLE_DEPTH, -0.05);

/** Joints settle all that they can. Rotations, if there are any, turn the head, hands and feet. */
export function findPosture(joints: Joints, rotations: Rotations): Posture {
  const trunk = findTrunk(joints);
  return {
    trunk,
    head: findHead(joints, rotations, trunk.chest),
    arms: {
      left: findArm("left", joints, rotations, trunk),
      right: findArm("right", joints, rotations, trunk),
    },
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

function findHead({ head, neck }: Joints, rotations: Rotations, chest: Frame): Frame {
  // The head joint may be the skull's base or its middle, so only its direction is used.
  const up = direction(neck, head).add(Y.clone().applyQuaternion(chest.rotation)).normalize();
  return {
    position: chest.position.clone().addScaledVector(up, NECK_LENGTH),
    rotation: worldRotation(rotations, "head") ?? swing(chest.rotation, Y, up),
  };
}

function findArm(side: Side, joints: Joints, rotations: Rotations, { chest, breadth }: Trunk): Limb {
  const outward = OUTWARD[side];
  const socket = within(chest, new Vector3(outward * breadth * HALF_SHOULDERS, 0, 0));
  const shoulder = midpoint(socket, joints[`${side}Shoulder`]);
  const lift = turn(Z, (outward * Math.PI) / 2);
  const wrist = joints[`${side}Hand`];
  const bones = findBones(chest.rotation.clone().multiply(lift), shoulder, joints[`${side}Elbow`], wrist);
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
  return { ...findBones(pelvis.rotation, hip, knee, ankle), end, toes: findToes(end) };
}

/** Toes that would dig into the floor lie flat on it. */
function findToes(foot: Frame): Quaternion {
  const dip = Math.asin(MathUtils.clamp(-Z.clone().applyQuaternion(foot.rotation).y, 0, 1));
  const pressed = 1 - MathUtils.smoothstep(within(foot, BALL_OF_FOOT).y, 0.03, 0.09);
  return foot.rotation.clone().multiply(turn(X, -dip * pressed));
}

function findBones(parent: Quaternion, root: Vector3, middle: Vector3, end: Vector3): Omit<Limb, "end"> {
  const upper = swing(parent, Y, direction(middle, root));
  return {
    upper: { position: root, rotation: upper },
    lower: { position: middle, rotation: swing(upper, Y, direction(end, middle)) },
  };
}

function within(frame: Frame, offset: Vector3): Vector3 {
  return offset.clone().applyQuaternion(frame.rotation).add(frame.position);
}
