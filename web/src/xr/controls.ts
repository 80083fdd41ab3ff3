import { Matrix4, Ray, Vector3 } from "three";
import type { HeadsetPoses } from "../visit/protocol";
import { Hand } from "./hand";
import type { Choice, Note } from "./notes";
import type { Panel } from "./panel";
import { placed, type Rig } from "./rig";

const SNAP = Math.PI / 6;
/** How far a stick goes over for a turn, and comes back before the next. */
const FLICK = { out: 0.6, back: 0.3 };
const KEYS = { left: { lower: "X", upper: "Y" }, right: { lower: "A", upper: "B" } };

/** What both hands do. A pinch counts as a trigger, so tracked hands can do all but walk. */
export class Controls {
  private readonly left = new Hand("left");
  private readonly right = new Hand("right");
  /** Those whose trigger was pulled away from the panel's buttons. */
  private readonly talking = new Set<XRInputSource>();
  private isFlicked = false;

  constructor(
    private readonly rig: Rig,
    private readonly panel: Panel,
    private readonly choose: (choice: Choice) => void,
  ) {
    rig.add(this.left, this.right);
  }

  get isTalking(): boolean {
    return this.talking.size > 0;
  }

  /** To the left and forward, at most 1 long. A lone right stick walks as well as turns. */
  get walk(): Vector3 {
    const { left, right } = this;
    if (!left.source) return new Vector3(0, 0, right.stick.forward);
    return new Vector3(right.source ? left.stick.left : 0, 0, left.stick.forward).clampLength(0, 1);
  }

  /** The labels that are pointed at. It lights the beams that point. */
  aim(): string[] {
    return [this.left, this.right].flatMap(({ visible, beam }) => {
      beam.scale.z = 1;
      beam.updateWorldMatrix(true, false);
      const hit = visible ? this.panel.meet(rayOf(beam.matrixWorld)) : undefined;
      beam.visible = Boolean(hit);
      beam.scale.z = hit?.distance ?? 1;
      return hit?.choice?.label ?? [];
    });
  }

  listen(session: XRSession, room: XRReferenceSpace): void {
    const { talking } = this;
    talking.clear();
    session.addEventListener("selectstart", ({ frame, inputSource }) => {
      const pose = frame.getPose(inputSource.targetRaySpace, room);
      const inWorld =
        pose && new Matrix4().fromArray(pose.transform.matrix).premultiply(this.rig.matrixWorld);
      const choice = inWorld && this.panel.meet(rayOf(inWorld))?.choice;
      if (choice) this.choose(choice);
      else talking.add(inputSource);
    });
    session.addEventListener("selectend", ({ inputSource }) => talking.delete(inputSource));
    session.addEventListener("inputsourceschange", ({ removed }) => {
      for (const source of removed) talking.delete(source);
    });
    session.addEventListener("visibilitychange", () => talking.clear());
  }

  track(frame: XRFrame, room: XRReferenceSpace, { choices }: Note): void {
    for (const hand of [this.left, this.right]) {
      const keys = hand.track(frame, room).map((button) => KEYS[hand.side][button]);
      for (const choice of choices) if (choice.key && keys.includes(choice.key)) this.choose(choice);
    }
    const flick = (this.right.source ? this.right : this.left).stick.left;
    const wasFlicked = this.isFlicked;
    this.isFlicked = Math.abs(flick) > (wasFlicked ? FLICK.back : FLICK.out);
    if (this.isFlicked && !wasFlicked) this.rig.turnLeft(Math.sign(flick) * SNAP);
  }

  poses(time: number): HeadsetPoses {
    const pose = (hand: Hand) => (hand.visible ? placed(hand) : null);
    const pull = ({ source, trigger }: Hand) =>
      trigger || Number(Boolean(source && this.talking.has(source)));
    const { left, right } = this;
    return {
      time,
      head: placed(this.rig.camera),
      left: pose(left),
      right: pose(right),
      triggers: [pull(left), pull(right)],
    };
  }
}

function rayOf(pose: Matrix4): Ray {
  return new Ray().applyMatrix4(pose);
}
