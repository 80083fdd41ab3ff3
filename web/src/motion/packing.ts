import { Quaternion, Vector3 } from "three";
import { FINGER_BONES } from "./fingers";

const TRUNK = ["hips", "spine", "chest", "upperChest", "neck", "head", "jaw"];
const PAIRED = ["Eye", "Shoulder", "UpperArm", "LowerArm", "Hand", "UpperLeg", "LowerLeg", "Foot", "Toes"];
const BONES = [...PAIRED, ...FINGER_BONES]
  .flatMap((bone) => [`left${bone}`, `right${bone}`])
  .concat(TRUNK)
  .sort();
const JOINT_BYTES = 12;
const STEPS = 511;

/** Reads what `modules/stage/packing.py` writes. */
export function unpack(packed: string, joints: number): [Vector3[], Map<string, Quaternion>] {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  const data = new DataView(bytes.buffer);
  const float = (at: number) => data.getFloat32(at, true);
  const mask = joints * JOINT_BYTES;
  const positions: Vector3[] = [];
  for (let at = 0; at < mask; at += JOINT_BYTES)
    positions.push(new Vector3(float(at), float(at + 4), float(at + 8)));
  const first = mask + Math.ceil(BONES.length / 8);
  const rotations = new Map<string, Quaternion>();
  BONES.forEach((bone, index) => {
    const isSent = (data.getUint8(mask + (index >> 3)) >> (index & 7)) & 1;
    if (isSent) rotations.set(bone, rotation(data.getUint32(first + 4 * rotations.size, true)));
  });
  return [positions, rotations];
}

function rotation(word: number): Quaternion {
  const [a, b, c] = [part(word), part(word >> 10), part(word >> 20)];
  const largest = Math.sqrt(Math.max(0, 1 - a * a - b * b - c * c));
  switch (word >>> 30) {
    case 0:
      return new Quaternion(largest, a, b, c);
    case 1:
      return new Quaternion(a, largest, b, c);
    case 2:
      return new Quaternion(a, b, largest, c);
    default:
      return new Quaternion(a, b, c, largest);
  }
}

function part(bits: number): number {
  return ((bits & 1023) / STEPS - 1) * Math.SQRT1_2;
}
