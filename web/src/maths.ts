import { Matrix4, Quaternion, Vector3 } from "three";

export const X = new Vector3(1, 0, 0);
export const Y = new Vector3(0, 1, 0);
export const Z = new Vector3(0, 0, 1);

/** The share of the way to its goal that a value with this time constant goes in one step. */
export function easing(step: number, timeConstant: number): number {
  return 1 - Math.exp(-step / timeConstant);
}

export function midpoint(a: Vector3, b: Vector3): Vector3 {
  return a.clone().lerp(b, 0.5);
}

/** A unit vector. Two points in one place, as trackers report at times, give up. */
export function direction(from: Vector3, to: Vector3): Vector3 {
  const offset = to.clone().sub(from);
  return offset.lengthSq() > 1e-10 ? offset.normalize() : Y.clone();
}

/** The rotation that takes Y to `up`, and X as near to `left` as that allows. */
export function orientation(up: Vector3, left: Vector3): Quaternion {
  const front = left.clone().cross(up);
  if (front.lengthSq() < 1e-10) return new Quaternion().setFromUnitVectors(Y, up);
  front.normalize();
  return new Quaternion().setFromRotationMatrix(new Matrix4().makeBasis(up.clone().cross(front), up, front));
}

/** A rotation, turned by the shortest way until it takes `axis` to `target`. */
export function swing(rotation: Quaternion, axis: Vector3, target: Vector3): Quaternion {
  const current = axis.clone().applyQuaternion(rotation);
  return new Quaternion().setFromUnitVectors(current, target).multiply(rotation);
}

export function turn(axis: Vector3, radians: number): Quaternion {
  return new Quaternion().setFromAxisAngle(axis, radians);
}
