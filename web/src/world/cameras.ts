import { Box3, MathUtils, PerspectiveCamera, Vector3 } from "three";
import { easing } from "../maths";
import { FramingCamera } from "../studio/camera";
import type { Studio } from "../studio/studio";
import type { Inhabitant, Layout, Lens, Place, Spot } from "./protocol";

const { clamp, degToRad } = MathUtils;

/** Degrees for the field, and radians below level. */
const OVERVIEW = { field: 21, dip: 0.35 };
/**
 * Radians. From straight ahead, an agent would be hidden by its audience, so it is seen from `aside`. For that
 * the overview swings up to `most` from the entrance's side.
 */
const SWING = { aside: 0.9, most: 0.62, seconds: 2.5 };
/** Metres from an agent within which a simulated visitor is part of the action. */
const EARSHOT = 5;
/** Metres from a place within which an agent is at it. */
const AT_PLACE = 1.2;
/** Metres, and radians below level. The camera aims over the right shoulder, so that the way ahead shows. */
const THIRD = { field: 52, distance: 3.3, dip: 0.32, right: 0.6, lowest: 0.5 };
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
  private readonly swing = { now: SWING.most / 2, wanted: SWING.most / 2 };

  constructor(private readonly layout: Layout) {}

  shoot(inhabitants: Inhabitant[], lens: Lens, studio: Studio, step: number): Shot {
    const { camera, layout } = this;
    const agents = inhabitants.filter(({ kind }) => kind === "agent");
    const isNear = (spot: Spot, metres: number) => agents.some(({ at }) => distance(at, spot) < metres);
    const cast = inhabitants.filter(
      ({ kind, at }) => kind !== "simulated" || !agents.length || isNear(at, EARSHOT),
    );
    const places = layout.places.filter(({ at }) => isNear(at, AT_PLACE));
    camera.bearing = this.turnTo(places[0], step) + lens.yaw;
    camera.orbit.set(lens.zoom, clamp(Math.PI / 2 - OVERVIEW.dip + lens.pitch, 0.05, 1.5), 0);
    const points = [
      ...(cast.length ? cast.map(({ at }) => at) : layout.floor).flatMap((spot) => roomAround(spot, 2.2)),
      ...places.flatMap(({ sight: [x, y, z] }) => roomAround([x, z], y + 0.85)),
    ];
    camera.resize(...studio.size, studio.clearing.getBoundingClientRect());
    // Time passes at half speed for it, since people here walk about and it should not chase each of them.
    camera.frame(points, new Box3().setFromPoints(points).getCenter(new Vector3()), step / 2);
    const watched = cast.map(({ at: [x, z] }) => new Vector3(x, 1, z));
    return { kind: "overview", camera, focus: camera.target, watched };
  }

  /** The bearing to look from. Between places it holds still. */
  private turnTo(place: Place | undefined, step: number): number {
    const { swing } = this;
    const usual = degToRad(this.layout.entranceFacing + 180);
    if (place) {
      const facing = shortWay(degToRad(place.facing) - usual);
      const side = facing > 0.01 ? -1 : 1;
      swing.wanted = clamp(facing + side * SWING.aside, -SWING.most, SWING.most);
    }
    swing.now += (swing.wanted - swing.now) * easing(step, SWING.seconds);
    return usual + swing.now;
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
      camera.position.y = Math.max(camera.position.y - 0.1, THIRD.lowest);
    }
    return { kind: lens.kind, camera, focus: eyes, watched: [eyes, eyes.clone().setY(0.5)] };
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
  return { kind: "first", camera, focus: camera.getWorldPosition(new Vector3()), watched: [] };
}

function shortWay(radians: number): number {
  return Math.atan2(Math.sin(radians), Math.cos(radians));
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
