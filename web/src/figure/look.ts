import type { Object3D } from "three";
import type { Expression } from "../motion/expression";
import type { Posture } from "./posture";

/** What shows a body: our own figure, or a user's avatar. Unscaled, it is a person of 1.74 m. */
export interface Look extends Object3D {
  /** `step` is the seconds since the last frame. */
  show(posture: Posture, expression: Expression, step: number): void;
  /** Changes the face alone. A look that has this may be left in its posture while the body hardly moves. */
  express?(expression: Expression): void;
  /** How large it was in the last picture, or 0 if it was out of it. Only a look that can `express` is told. */
  pixelsPerMetre?: number;
  fade(opacity: number): void;
}
