import { Box3, MathUtils, Vector3 } from "three";
import { easing, Y } from "../maths";
import { FramingCamera } from "../studio/camera";
import type { Studio } from "../studio/studio";
import { type Shot, shortWay } from "./cameras";
import type { Court, Inhabitant, Layout, Lens, Picture, Place, Spot } from "./protocol";

const { clamp, degToRad } = MathUtils;

/** Degrees for the field, and radians below level and round from straight on. */
const ANGLES = {
  company: { field: 21, dip: 0.35 },
  /** Not quite along the net, which would be a mere line. */
  court: { field: 30, dip: 0.33, aside: -0.2 },
  audience: { field: 36, dip: 0.19, aside: 0.42 },
};
/** Metres behind an end line for the server, and above the net for a high ball. */
const COURT_ROOM = { behind: 1.4, above: 3.2 };
/**
 * Radians. From straight ahead, an agent would be hidden by its audience, so it is seen from `aside`. For that
 * the overview swings up to `most` from the entrance's side.
 */
const SWING = { aside: 0.9, most: 0.62, seconds: 2.5 };
/** Metres from an agent within which a simulated visitor is part of the action. */
const EARSHOT = 5;
/** Metres from a place within which an agent is at it. */
const AT_PLACE = 1.2;

/** What to keep in the picture, and from where. */
interface Framing {
  angle: { field: number; dip: number };
  /** Radians about Y from +Z to the camera. */
  bearing: number;
  points: Vector3[];
  centre: Vector3;
  /** Those whom no wall may hide. */
  cast: Inhabitant[];
}

/** Shows a court, an audience, or else the agents and the people round them. */
export class Overview {
  private framed: { angle: Framing["angle"]; camera: FramingCamera } | undefined;
  private readonly swing = { now: SWING.most / 2, wanted: SWING.most / 2 };

  constructor(private readonly layout: Layout) {}

  shoot(inhabitants: Inhabitant[], lens: Lens, studio: Studio, step: number): Shot {
    const { court, pictures } = this.layout;
    const { angle, bearing, points, centre, cast } = court
      ? frameCourt(court)
      : (frameAudience(inhabitants, pictures) ?? this.frameCompany(inhabitants, step));
    if (this.framed?.angle !== angle) this.framed = { angle, camera: new FramingCamera(angle.field) };
    const { camera } = this.framed;
    camera.bearing = bearing + lens.yaw;
    camera.orbit.set(lens.zoom, clamp(Math.PI / 2 - angle.dip + lens.pitch, 0.05, 1.5), 0);
    camera.resize(...studio.size, studio.clearing.getBoundingClientRect());
    // Time passes at half speed for it, since people here walk about and it should not chase each of them.
    camera.frame(points, centre, step / 2);
    const watched = cast.map(({ at: [x, z] }) => new Vector3(x, 1, z));
    return { kind: "overview", camera, focus: camera.target, watched, isRoofed: angle === ANGLES.audience };
  }

  /** From the side of the entrance. */
  private frameCompany(inhabitants: Inhabitant[], step: number): Framing {
    const { layout } = this;
    const agents = inhabitants.filter(({ kind }) => kind === "agent");
    const isNear = (spot: Spot, metres: number) => agents.some(({ at }) => distance(at, spot) < metres);
    const cast = inhabitants.filter(
      ({ kind, at }) => kind !== "simulated" || !agents.length || isNear(at, EARSHOT),
    );
    const places = layout.places.filter(({ at }) => isNear(at, AT_PLACE));
    const points = [
      ...(cast.length ? cast.map(({ at }) => at) : layout.floor).flatMap((spot) => roomAround(spot, 2.2)),
      ...places.flatMap(({ sight: [x, y, z] }) => roomAround([x, z], y + 0.85)),
    ];
    const centre = new Box3().setFromPoints(points).getCenter(new Vector3());
    return { angle: ANGLES.company, bearing: this.turnTo(places[0], step), points, centre, cast };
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

/** From the side and above, as a broadcast does. It depends on nobody, so it keeps still. */
function frameCourt({ width, length, netHeight }: Court): Framing {
  const [x, z] = [width / 2, length / 2 + COURT_ROOM.behind];
  const corners = [-x, x].flatMap((across) => [-z, z].map((along) => new Vector3(across, 0, along)));
  const points = [...corners, new Vector3(0, netHeight + COURT_ROOM.above, 0)];
  return {
    angle: ANGLES.court,
    bearing: Math.PI / 2 + ANGLES.court.aside,
    points,
    centre: new Vector3(0, netHeight, 0),
    cast: [],
  };
}

/** Into the listeners' faces, past whoever else is there, and with any screen that is turned this way. */
function frameAudience(cast: Inhabitant[], pictures: Picture[]): Framing | undefined {
  const listeners = cast.filter(({ anonymous, seated }) => anonymous && seated);
  if (!listeners.length) return undefined;
  const total = (part: (radians: number) => number) =>
    listeners.reduce((sum, { facing }) => sum + part(degToRad(facing)), 0);
  const bearing = Math.atan2(total(Math.sin), total(Math.cos)) + ANGLES.audience.aside;
  const screens = pictures.filter(
    ({ style, facing }) => style === "screen" && Math.cos(degToRad(facing) - bearing) > 0.3,
  );
  const points = [
    ...cast.flatMap(({ at: [x, z], seated }) =>
      (seated ? [0.4, 1.5] : [0.9, 2.1]).map((y) => new Vector3(x, y, z)),
    ),
    ...screens.flatMap(upperCorners),
  ];
  const centre = points.reduce((sum, point) => sum.add(point), new Vector3()).divideScalar(points.length);
  return {
    angle: ANGLES.audience,
    bearing,
    points,
    centre,
    cast: cast.filter(({ anonymous }) => !anonymous),
  };
}

function upperCorners({ at, facing, width, height }: Picture): Vector3[] {
  return [-width / 2, width / 2].map((x) =>
    new Vector3(x, height / 2 + 0.2, 0).applyAxisAngle(Y, degToRad(facing)).add(new Vector3(...at)),
  );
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
