import { Box3, MathUtils, PerspectiveCamera, Vector3 } from "three";
import { easing } from "../maths";
import { FramingCamera } from "../studio/camera";
import type { Studio } from "../studio/studio";
import type { Inhabitant, Layout, Lens, Spot } from "./protocol";

const { clamp, degToRad } = MathUtils;

/** Radians below level, and to one side of the way in. It swings further to see an agent's face. */
const OVERVIEW = { field: 22, dip: 0.4, aside: 0.2, swing: 0.6, secondsToSwing: 3 };
/** Metres from an agent within which a simulated visitor is part of the action. */
const EARSHOT = 5;
/** Metres, and radians below level. The camera aims over the right shoulder, so that the way ahead shows. */
const THIRD = { field: 52, distance: 3.3, dip: 0.24, right: 0.6, lowest: 0.5 };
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
}

/** The viewer's own avatar. */
export interface Own {
  inhabitant: Inhabitant;
  eyes: Vector3 | undefined;
}

/** Keeps the agents and the people round them in the picture, from the side of the entrance. */
export class Overview {
  private readonly camera = new FramingCamera(OVERVIEW.field);
  private swing = 0;

  constructor(private readonly layout: Layout) {}

  shoot(inhabitants: Inhabitant[], lens: Lens, studio: Studio, step: number): Shot {
    const { camera, layout } = this;
    const usual = degToRad(layout.entranceFacing + 180);
    const agents = inhabitants.filter(({ kind }) => kind === "agent");
    const swing = OVERVIEW.swing * Math.sin(degToRad(agents[0]?.facing ?? 0) - usual);
    this.swing += (swing - this.swing) * easing(step, OVERVIEW.secondsToSwing);
    camera.bearing = usual + OVERVIEW.aside + this.swing + lens.yaw;
    camera.orbit.set(lens.zoom, clamp(Math.PI / 2 - OVERVIEW.dip + lens.pitch, 0.05, 1.5), 0);

    const isNear = (spot: Spot, metres: number) => agents.some(({ at }) => distance(at, spot) < metres);
    const cast = inhabitants.filter(
      ({ kind, at }) => kind !== "simulated" || !agents.length || isNear(at, EARSHOT),
    );
    const sights = layout.places
      .filter(({ at }) => isNear(at, 1.2))
      .map(({ sight }) => new Vector3(...sight));
    const points = [
      ...(cast.length ? cast.map(({ at }) => at) : layout.floor).flatMap((spot) => roomAround(spot, 2.2)),
      ...sights.flatMap(({ x, y, z }) => roomAround([x, z], y + 0.85)),
    ];
    camera.resize(...studio.size, studio.clearing.getBoundingClientRect());
    // Time passes at half speed for it, since people here walk about and it should not chase each of them.
    camera.frame(points, new Box3().setFromPoints(points).getCenter(new Vector3()), step / 2);
    const watched = cast.map(({ at: [x, z] }) => new Vector3(x, 1, z));
    return { kind: "overview", camera, focus: camera.target, watched };
  }
}

/** Goes with the viewer's avatar, behind it or in its eyes. */
export class Escort {
  private readonly camera = new PerspectiveCamera(FIRST.field, 1, 0.1, 500);
  private eyes: Vector3 | undefined;
  private facing = 0;

  shoot(own: Own, lens: Lens, studio: Studio, step: number): Shot {
    const { camera } = this;
    const eyes = this.follow(own, step);
    const isThird = lens.kind === "third";
    const pitch = clamp(lens.pitch - (isThird ? THIRD.dip : 0), -FIRST.steepest, FIRST.steepest);
    const [width, height] = studio.size;
    camera.aspect = width / height;
    // An upright window would otherwise show a mere slit of the room.
    camera.fov = (isThird ? THIRD : FIRST).field * clamp(1 / camera.aspect, 1, 1.4);
    camera.updateProjectionMatrix();
    camera.rotation.set(pitch, this.facing + lens.yaw + Math.PI, 0, "YXZ");
    camera.position.copy(eyes);
    if (isThird) {
      camera.translateX(THIRD.right * Math.min(camera.aspect, 1)).translateZ(THIRD.distance * lens.zoom);
      camera.position.y = Math.max(camera.position.y - 0.2, THIRD.lowest);
    }
    return { kind: lens.kind, camera, focus: eyes, watched: [eyes, eyes.clone().setY(0.5)] };
  }

  /** A walker's spot is steadier than their head, which sways with each step. */
  private follow({ inhabitant: { at, facing, seated }, eyes }: Own, step: number): Vector3 {
    const goal = seated && eyes ? eyes : new Vector3(at[0], eyes?.y ?? USUAL_EYES, at[1]);
    const share = (seconds: number) => (this.eyes ? easing(step, seconds) : 1);
    const turn = degToRad(facing) - this.facing;
    this.facing += Math.atan2(Math.sin(turn), Math.cos(turn)) * share(TURN);
    const before = this.eyes ?? goal;
    this.eyes = before
      .clone()
      .lerp(goal, share(MOVE))
      .setY(MathUtils.lerp(before.y, goal.y, share(RISE)));
    return this.eyes;
  }
}

function distance(a: Spot, b: Spot): number {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

/** Enough for outstretched arms. */
function roomAround([x, z]: Spot, height: number): Vector3[] {
  return [-0.8, 0.8].flatMap((offset) => [
    new Vector3(x + offset, height, z),
    new Vector3(x, 0, z + offset / 2),
    new Vector3(x + offset, 0, z),
  ]);
}
