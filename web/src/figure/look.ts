import type { Object3D } from "three";
import type { Expression } from "../motion/expression";
import type { Posture } from "./posture";

/** What shows a body: our own figure, or a user's avatar. Unscaled, it is a person of 1.74 m. */
export interface Look extends Object3D {
  /** `step` is the seconds since the last frame. */
  show(posture: Posture, expression: Expression, step: number): void;
  fade(opacity: number): void;
}
