import { MathUtils, type Object3D, Vector3 } from "three";
import { Figure } from "./figure/figure";
import { direction, midpoint } from "./maths";
import { Playback } from "./motion/playback";
import { decodePose, type Joints } from "./motion/pose";
import { Steadier } from "./motion/steadier";
import type { BodyUpdate } from "./protocol";

const FADE_IN_SECONDS = 0.3;
const FADE_OUT_SECONDS = 1.2;
/** Room for outstretched arms and a step at size 1, so that the camera need not move with each repetition. */
const ROOM = [
  new Vector3(0, 2.2, 0),
  new Vector3(-0.95, 1.4, 0),
  new Vector3(0.95, 1.4, 0),
  new Vector3(0, -0.06, 0.6),
];
/** Metres that a hand, a foot or the head reaches beyond its joint. */
const EXTREMITY = 0.19;

/** One body: what is known of it, and the figure that shows it. */
export class Performer {
  /** Points that the camera should keep in the picture. None while it is not on view. */
  outline: Vector3[] = [];
  /** Where it is, or was last. */
  readonly place = new Vector3();
  private readonly figure: Figure;
  private readonly playback = new Playback();
  private steadier = new Steadier();
  private opacity = 0;

  constructor(
    public state: BodyUpdate,
    readonly colour: string,
    scene: Object3D,
  ) {
    this.figure = new Figure(colour);
    this.figure.fade(0);
    scene.add(this.figure);
  }

  receive(state: BodyUpdate, now: number): void {
    this.state = state;
    if (state.pose) this.playback.add(state.pose.time, decodePose(state.pose), now);
  }

  animate(now: number, step: number): void {
    const pose = this.state.tracked ? this.playback.at(now) : undefined;
    const joints = pose && this.steadier.follow(pose.joints, step);
    const change = joints ? step / FADE_IN_SECONDS : -step / FADE_OUT_SECONDS;
    this.opacity = MathUtils.clamp(this.opacity + change, 0, 1);
    this.figure.fade(this.opacity);
    if (pose && joints) {
      this.figure.pose(joints, pose.rotations, this.steadier.size);
      this.outline = outline(joints, this.steadier.size);
      this.place.copy(joints.torso);
    } else if (this.outline.length && this.opacity === 0) {
      // Whoever comes back under this name may be somebody else, somewhere else.
      this.outline = [];
      this.steadier = new Steadier();
    }
  }

  leave(): void {
    this.figure.dispose();
  }
}

function outline(joints: Joints, size: number): Vector3[] {
  const spot = midpoint(joints.leftHip, joints.rightHip).setY(0);
  const tips = [joints.head, joints.leftHand, joints.rightHand, joints.leftFoot, joints.rightFoot].map(
    (tip) =>
      direction(joints.torso, tip)
        .multiplyScalar(EXTREMITY * size)
        .add(tip),
  );
  for (const tip of tips) tip.y = Math.max(tip.y, 0);
  return [...ROOM.map((offset) => spot.clone().addScaledVector(offset, size)), ...tips];
}
