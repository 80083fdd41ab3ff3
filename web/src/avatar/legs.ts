import { MathUtils, Vector3 } from "three";
import { type Frame, type Posture, within } from "../figure/posture";
import { BALL_OF_FOOT, HALF_HIPS, SOLE_DEPTH } from "../figure/shapes";
import { direction, midpoint, swing, X, Y } from "../maths";
import { OUTWARD, SIDES, type Side } from "../motion/pose";
import type { Rig } from "./rig";

type Leg = Posture["legs"][Side];

/** What one leg of the avatar is to do. */
interface Step {
  side: Side;
  leg: Leg;
  /** Where its ankle is when its sole lies on the posture's. */
  ankle: Vector3;
  /** From its hip to its ankle, were it bent just as the posture's is. */
  span: Vector3;
  /** From 1 on the floor to 0 well above it. */
  planted: number;
}

const UNDER_BALL = BALL_OF_FOOT.clone().setY(-SOLE_DEPTH);
/** The least height of a hip above its ankle, in leg lengths, to which it sinks to reach a far foot. */
const DEEPEST_STRETCH = 0.4;

/** Stands legs of any length on a posture's own footprints. The hips go where that takes them. */
export class Legs {
  private readonly thigh: number;
  private readonly shin: number;
  /** The left ankle in the frame of the posture's left foot. Being fixed there, it cannot slide. */
  private readonly ankleOffset: Vector3;

  /** The rig must be at rest. */
  constructor(private readonly rig: Rig) {
    const [hip, knee, ankle] = [rig.place("leftUpperLeg"), rig.place("leftLowerLeg"), rig.place("leftFoot")];
    this.thigh = hip.distanceTo(knee);
    this.shin = knee.distanceTo(ankle);
    const toBall = rig.place("leftToes")?.sub(ankle).setY(0).length() ?? BALL_OF_FOOT.z;
    // Broad hips get a broader stance, or their legs would run into each other.
    const broader = Math.max(0, hip.distanceTo(rig.place("rightUpperLeg")) / 2 - HALF_HIPS);
    this.ankleOffset = new Vector3(broader, ankle.y, -toBall).add(UNDER_BALL);
  }

  pose({ trunk: { pelvis }, legs }: Posture): void {
    const { rig } = this;
    const steps = SIDES.map((side) => this.plan(side, legs[side]));
    rig.turn("hips", pelvis.rotation);
    rig.shift(
      carriedHips(pelvis, steps).sub(midpoint(rig.place("leftUpperLeg"), rig.place("rightUpperLeg"))),
    );
    rig.shift(new Vector3(0, -Math.max(...steps.map((step) => this.shortfall(step))), 0));
    for (const step of steps) this.reach(step);
  }

  private plan(side: Side, leg: Leg): Step {
    const { upper, lower, end } = leg;
    const clearance = Math.min(end.position.y - SOLE_DEPTH, within(end, UNDER_BALL).y);
    return {
      side,
      leg,
      ankle: within(end, this.ankleOffset.clone().setX(OUTWARD[side] * this.ankleOffset.x)),
      span: direction(upper.position, lower.position)
        .multiplyScalar(this.thigh)
        .addScaledVector(direction(lower.position, end.position), this.shin),
      planted: 1 - MathUtils.smoothstep(clearance, 0.02, 0.25),
    };
  }

  /** How far the hips must sink for a planted foot to be within reach. */
  private shortfall({ side, ankle, planted }: Step): number {
    const { x, y, z } = this.rig.place(`${side}UpperLeg`).sub(ankle);
    const length = this.thigh + this.shin;
    const highest = Math.sqrt(Math.max(length ** 2 - x ** 2 - z ** 2, (DEEPEST_STRETCH * length) ** 2));
    return planted * Math.max(0, y - highest);
  }

  /** A planted foot goes to its place. One in the air has none to keep, so that leg keeps its shape. */
  private reach({ side, leg, ankle, span, planted }: Step): void {
    const { rig } = this;
    const hip = rig.place(`${side}UpperLeg`);
    const goal = hip.clone().add(span).lerp(ankle, planted);
    const knee = this.knee(hip, goal, X.clone().applyQuaternion(leg.upper.rotation));
    const thigh = swing(leg.upper.rotation, Y, direction(knee, hip));
    rig.turn(`${side}UpperLeg`, thigh);
    rig.turn(`${side}LowerLeg`, swing(thigh, Y, direction(goal, knee)));
    rig.turn(`${side}Foot`, leg.end.rotation);
    rig.turn(`${side}Toes`, leg.toes);
  }

  /** By the law of cosines. It is bent about the hinge, and so never backwards. */
  private knee(hip: Vector3, ankle: Vector3, hinge: Vector3): Vector3 {
    const { thigh, shin } = this;
    const distance = Math.max(hip.distanceTo(ankle), 1e-4);
    const along = MathUtils.clamp((thigh ** 2 - shin ** 2 + distance ** 2) / (2 * distance), -thigh, thigh);
    const axis = direction(hip, ankle);
    const bulge = axis.clone().cross(hinge);
    return bulge
      .setLength(Math.sqrt(thigh ** 2 - along ** 2))
      .addScaledVector(axis, along)
      .add(hip);
  }
}

/** Each leg would carry the hips somewhere. The one that bears the weight has its way; in a jump, both do. */
function carriedHips(pelvis: Frame, steps: Step[]): Vector3 {
  const sum = new Vector3();
  let weights = 0;
  for (const { leg, ankle, span, planted } of steps) {
    const weight = planted + 0.02;
    sum.addScaledVector(ankle.clone().sub(span).sub(leg.upper.position), weight);
    weights += weight;
  }
  return sum.divideScalar(weights).add(pelvis.position);
}
