import { MathUtils, PerspectiveCamera, Vector3 } from "three";
import { easing } from "../maths";
import type { Studio } from "../studio/studio";
import type { Inhabitant, Lens } from "./protocol";

const { clamp, degToRad } = MathUtils;

/** Metres, and radians below level. The camera aims over the right shoulder, so that the way ahead shows. */
const THIRD = { field: 52, distance: 3.3, dip: 0.32, right: 0.6, lowest: 0.5, lift: -0.1 };
/** On a court it is higher, wider and more level, to show a high ball. */
const THIRD_AT_PLAY = { ...THIRD, field: 68, distance: 4.2, dip: 0.13, lift: 0.6 };
const FIRST = { field: 60, steepest: 1.3 };
const USUAL_EYES = 1.6;
// Time constants, in seconds. The height is slow, so that the eyes do not bob with each step.
const MOVE = 0.14;
const TURN = 0.16;
const RISE = 0.5;

/** A camera, and what it is to show. */
export interface Shot {
  kind: Lens["kind"];
  camera: PerspectiveCamera;
  focus: Vector3;
  /** Points that no wall may hide. */
  watched: Vector3[];
  /** Whether the room keeps its ceiling. */
  isRoofed: boolean;
}

/** The viewer's own avatar. */
export interface Own {
  inhabitant: Inhabitant;
  eyes: Vector3 | undefined;
}

/** Goes with the viewer's avatar, behind it or in its eyes. */
export class Escort {
  private readonly camera = new PerspectiveCamera(FIRST.field, 1, 0.1, 500);
  private eyes: Vector3 | undefined;
  private facing = 0;
  private readonly third: typeof THIRD;

  constructor(isAtPlay: boolean) {
    this.third = isAtPlay ? THIRD_AT_PLAY : THIRD;
  }

  shoot(own: Own, lens: Lens, studio: Studio, step: number): Shot {
    const { camera, third } = this;
    const eyes = this.follow(own, step);
    const isThird = lens.kind === "third";
    const pitch = clamp(lens.pitch - (isThird ? third.dip : 0), -FIRST.steepest, FIRST.steepest);
    const [width, height] = studio.size;
    camera.aspect = width / height;
    // One's eyes cannot move closer, so they zoom, as is needed to read a distant face.
    const field = isThird ? third.field : FIRST.field * Math.min(lens.zoom, 1);
    // An upright window would otherwise show a mere slit of the room.
    camera.fov = field * clamp(1 / camera.aspect, 1, 1.4);
    camera.updateProjectionMatrix();
    camera.rotation.set(pitch, this.facing + lens.yaw + Math.PI, 0, "YXZ");
    camera.position.copy(eyes);
    if (isThird) {
      camera.translateX(third.right * Math.min(camera.aspect, 1)).translateZ(third.distance * lens.zoom);
      camera.position.y = Math.max(camera.position.y + third.lift, third.lowest);
    }
    return { kind: lens.kind, camera, focus: eyes, watched: [eyes, eyes.clone().setY(0.5)], isRoofed: true };
  }

  /** A walker's spot is steadier than their head, which sways with each step. */
  private follow({ inhabitant: { at, facing, seated }, eyes }: Own, step: number): Vector3 {
    const goal = seated && eyes ? eyes : new Vector3(at[0], eyes?.y ?? USUAL_EYES, at[1]);
    const share = (seconds: number) => (this.eyes ? easing(step, seconds) : 1);
    this.facing += shortWay(degToRad(facing) - this.facing) * share(TURN);
    const before = this.eyes ?? goal;
    this.eyes = before
      .clone()
      .lerp(goal, share(MOVE))
      .setY(MathUtils.lerp(before.y, goal.y, share(RISE)));
    return this.eyes;
  }
}

/** The view of a camera that something else moves, as a headset does. */
export function shotThrough(camera: PerspectiveCamera): Shot {
  return {
    kind: "first",
    camera,
    focus: camera.getWorldPosition(new Vector3()),
    watched: [],
    isRoofed: true,
  };
}

export function shortWay(radians: number): number {
  return Math.atan2(Math.sin(radians), Math.cos(radians));
}
