import { MathUtils, type Object3D, Vector3 } from "three";
import { Figure } from "./figure/figure";
import type { Look } from "./figure/look";
import { type Frame, findPosture, type Posture, type WholePose, within } from "./figure/posture";
import { BETWEEN_EYES } from "./figure/shapes";
import { Stir } from "./figure/stir";
import { direction, midpoint } from "./maths";
import { Mien } from "./motion/expression";
import { findGaze } from "./motion/gaze";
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
/** How far one of a crowd may move before it is posed anew. Out of the picture, only its shadow can show. */
const LEEWAY = { pixels: 1, metres: 0.04 };

/** One body: what is known of it, and the figure or avatar that shows it. */
export class Performer {
  /** Points that the camera should keep in the picture. None while it is not on view. */
  outline: Vector3[] = [];
  /** Where it is, or was last. */
  readonly place = new Vector3();
  /** Why the avatar last asked for is not worn, as a sentence for the user. Empty if all is well. */
  avatarProblem = "";
  /** VRM's `aa`, `ih`, `ou`, `ee` and `oh` from 0 to 1, which the next frame shows. Null while it is silent. */
  lips: readonly number[] | null = null;
  /** It is followed but not drawn, as when the camera looks through its eyes. */
  hidden = false;
  private look: Look;
  /** Counts the changes of look asked for, so that a slow file does not replace a later choice. */
  private changes = 0;
  /** What it wears in a shared world, if it is in one. */
  private everyday: { name: string; make(): Look } | undefined;
  private wearsAvatar = false;
  private posture: Posture | undefined;
  private gaze = findGaze(undefined);
  private readonly stir = new Stir();
  private readonly mien = new Mien();
  private readonly playback = new Playback();
  private now = 0;
  private steadier = new Steadier();
  private opacity = 0;

  constructor(
    public state: BodyUpdate,
    readonly colour: string,
    private readonly scene: Object3D,
  ) {
    this.look = new Figure(colour);
    this.enter();
    // Nobody waits for this one, so its failure is told by `avatarProblem` alone.
    if (state.avatar) this.change(loadAvatar(state.avatar), true).catch(() => {});
  }

  /** The point between its eyes in the world, and its head's rotation from facing +Z. Null while not on view. */
  get eyes(): Frame | null {
    if (!this.posture || this.opacity === 0) return null;
    const { head } = this.posture;
    return {
      position: within(head, BETWEEN_EYES).multiplyScalar(this.steadier.size),
      rotation: head.rotation,
    };
  }

  /** The moment that it was last animated for, on its poses' clock. */
  get moment(): number | undefined {
    return this.playback.moment(this.now);
  }

  receive(state: BodyUpdate, now: number): void {
    this.state = state;
    if (!state.pose) return;
    const pose = decodePose(state.pose);
    this.playback.add(state.pose.time, pose, now);
    this.stir.add(state.pose.time, pose);
  }

  animate(now: number, step: number): void {
    const { look } = this;
    this.now = now;
    const isSettled = this.state.tracked && this.opacity === 1 && look.pixelsPerMetre !== undefined;
    const leeway = isSettled ? Math.min(LEEWAY.pixels / (look.pixelsPerMetre ?? 0), LEEWAY.metres) : 0;
    const sincePosed = this.stir.due(step, leeway);
    const whole = sincePosed === null ? undefined : this.follow(now, sincePosed);
    const expression = this.mien.follow(this.state.face, this.lips, this.gaze, step);
    if (whole) this.posture = findPosture(whole, this.steadier.size, this.mien.facing);
    look.visible = this.opacity > 0 && !this.hidden;
    if (!look.visible || !this.posture) return;
    look.scale.setScalar(this.steadier.size);
    look.fade(this.opacity);
    if (sincePosed === null) look.express?.(expression);
    else look.show(this.posture, expression, step);
  }

  /** Tells it how large it is in the picture, so that it is posed no more often than can be seen. */
  appear(pixelsPerMetre: number): void {
    if (this.look.express) this.look.pixelsPerMetre = pixelsPerMetre;
  }

  /** Puts on a VRM or glTF file, or with null our own figure. On failure the look stays as it is. */
  wear(file: ArrayBuffer | null): Promise<void> {
    if (file) return this.change(loadAvatar(file), true);
    return this.change(Promise.resolve(this.everyday?.make() ?? new Figure(this.colour)), false);
  }

  /**
   * Makes it one of a shared world, where poses are animated and need no steadying. It changes its clothes when
   * their `name` changes. An avatar stays on.
   */
  inhabit(name: string, make: () => Look): void {
    if (this.everyday?.name === name) return;
    if (!this.everyday) this.steadier = new Steadier(false);
    this.everyday = { name, make };
    if (!this.wearsAvatar) this.putOn(make());
  }

  /** Leaves it out of the frame that it was last animated for. */
  conceal(): void {
    this.look.visible = false;
  }

  leave(): void {
    this.changes++;
    this.look.dispose();
  }

  /** The pose of the moment with all its joints, if there is one. Without one the body fades. */
  private follow(now: number, step: number): WholePose | undefined {
    const pose = this.state.tracked ? this.playback.at(now) : undefined;
    const joints = pose && this.steadier.follow(pose.joints, step);
    const change = joints ? step / FADE_IN_SECONDS : -step / FADE_OUT_SECONDS;
    this.opacity = MathUtils.clamp(this.opacity + change, 0, 1);
    this.gaze = findGaze(pose?.rotations);
    if (joints) {
      this.outline = outline(joints, this.steadier.size);
      this.place.copy(joints.torso);
    } else if (this.outline.length && this.opacity === 0) {
      // Whoever comes back under this name may be somebody else, somewhere else.
      this.outline = [];
      this.steadier = new Steadier(!this.everyday);
    }
    return joints && { ...pose, joints };
  }

  private async change(coming: Promise<Look>, isAvatar: boolean): Promise<void> {
    const change = ++this.changes;
    const look = await coming.catch((error: Error) => {
      if (change === this.changes) this.avatarProblem = error.message;
      throw error;
    });
    if (change !== this.changes) return look.dispose();
    this.wearsAvatar = isAvatar;
    this.avatarProblem = "";
    this.putOn(look);
  }

  private putOn(look: Look): void {
    this.look.dispose();
    this.look = look;
    this.stir.startle();
    this.enter();
  }

  private enter(): void {
    this.look.name = this.state.name;
    this.look.visible = false; // Until it has been posed.
    this.scene.add(this.look);
  }
}

/** From a file or its address. Only a page that shows an avatar loads the code for them. */
async function loadAvatar(source: ArrayBuffer | string): Promise<Look> {
  const [{ Avatar }, file] = await Promise.all([
    import("./avatar/avatar"),
    typeof source === "string" ? download(source) : source,
  ]).catch((cause) => {
    throw new Error("The avatar could not be loaded from the run. Reload the page while it runs.", { cause });
  });
  return Avatar.load(file);
}

async function download(address: string): Promise<ArrayBuffer> {
  const response = await fetch(address);
  if (!response.ok) throw new Error(response.statusText);
  return response.arrayBuffer();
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
