import { Box3, MathUtils, type Object3D, Vector3 } from "three";
import { Figure } from "./figure/figure";
import { midpoint } from "./maths";
import { Playback } from "./motion/playback";
import { decodePose, type Joints } from "./motion/pose";
import { Steadier } from "./motion/steadier";
import type { BodyUpdate } from "./protocol";

const FADE_IN_SECONDS = 0.3;
const FADE_OUT_SECONDS = 1.2;
/** Room for outstretched arms at size 1, so that the camera need not move with each repetition. */
const ROOM = new Box3(new Vector3(-0.8, -0.04, -0.3), new Vector3(0.8, 2.16, 0.3));
/** Metres that a hand, a foot or the head reaches beyond its joint. */
const EXTREMITY = 0.2;

/** One body: what is known of it, and the figure that shows it. */
export class Performer {
  /** The space that it takes up, while it is on view. */
  bounds: Box3 | null = null;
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
      this.bounds = roomFor(joints, this.steadier.size);
      this.place.copy(joints.torso);
    } else if (this.bounds && this.opacity === 0) {
      // Whoever comes back under this name may be somebody else, somewhere else.
      this.bounds = null;
      this.steadier = new Steadier();
    }
  }

  leave(): void {
    this.figure.dispose();
  }
}

function roomFor(joints: Joints, size: number): Box3 {
  const room = new Box3(ROOM.min.clone().multiplyScalar(size), ROOM.max.clone().multiplyScalar(size));
  const reached = new Box3().setFromPoints(Object.values(joints)).expandByScalar(EXTREMITY * size);
  reached.min.y = 0;
  return room.translate(midpoint(joints.leftFoot, joints.rightFoot).setY(0)).union(reached);
}
