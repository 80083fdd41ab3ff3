import { Quaternion, Vector3 } from "three";
import type { PlainPose, PoseUpdate } from "../protocol";
import { unpack } from "./packing";

export const JOINTS = [
  "head",
  "neck",
  "torso",
  "leftShoulder",
  "leftElbow",
  "leftHand",
  "rightShoulder",
  "rightElbow",
  "rightHand",
  "leftHip",
  "leftKnee",
  "leftFoot",
  "rightHip",
  "rightKnee",
  "rightFoot",
] as const;

export type Joint = (typeof JOINTS)[number];
export type Joints = Record<Joint, Vector3>;

export const SIDES = ["left", "right"] as const;
export type Side = (typeof SIDES)[number];
/** The sign of X on each side of a body that faces +Z. */
export const OUTWARD = { left: 1, right: -1 };

export interface Pose {
  /** Those that are seen. */
  joints: Partial<Joints>;
  /** By VRM bone name, relative to the parent. */
  rotations: Map<string, Quaternion>;
}

/** Metres. A joint further out than this is a tracker's fault, and would take the camera with it. */
const REACH = 1000;

export function decodePose(update: PoseUpdate): Pose {
  const [positions, rotations] = "packed" in update ? unpack(update.packed, JOINTS.length) : read(update);
  const pose: Pose = { joints: {}, rotations };
  JOINTS.forEach((joint, index) => {
    const position = positions[index];
    if (position && position.length() < REACH) pose.joints[joint] = position;
  });
  return pose;
}

function read({ joints, rotations }: PlainPose): [(Vector3 | null)[], Pose["rotations"]] {
  const bones = Object.entries(rotations);
  return [
    joints.map((position) => position && new Vector3(...position)),
    new Map(bones.map(([bone, rotation]) => [bone, new Quaternion(...rotation).normalize()])),
  ];
}

/** The pose a share of the way from one to the next. It has the joints and bones of the next. */
export function blendPoses(from: Pose, to: Pose, share: number): Pose {
  const pose: Pose = { joints: {}, rotations: new Map() };
  for (const joint of JOINTS) {
    const end = to.joints[joint];
    if (end) pose.joints[joint] = (from.joints[joint] ?? end).clone().lerp(end, share);
  }
  for (const [bone, end] of to.rotations) {
    const start = from.rotations.get(bone) ?? end;
    pose.rotations.set(bone, start.equals(end) ? end : start.clone().slerp(end, share));
  }
  return pose;
}

const TRUNK = ["hips", "spine", "chest", "upperChest"];
const CHAINS = [
  [...TRUNK, "neck", "head"],
  ...SIDES.flatMap((side) => [
    [...TRUNK, ...["Shoulder", "UpperArm", "LowerArm", "Hand"].map((bone) => side + bone)],
    ["hips", ...["UpperLeg", "LowerLeg", "Foot", "Toes"].map((bone) => side + bone)],
  ]),
];

/** A bone's rotation in the world, if the pose has it. VRM fixes the hierarchy, so no rig is needed. */
export function worldRotation(rotations: Pose["rotations"], bone: string): Quaternion | undefined {
  const chain = CHAINS.find((bones) => bones.includes(bone));
  if (!chain || !rotations.has(bone)) return undefined;
  const world = new Quaternion();
  for (const link of chain.slice(0, chain.indexOf(bone) + 1)) {
    const local = rotations.get(link);
    if (local) world.multiply(local);
  }
  return world;
}
