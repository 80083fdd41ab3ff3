import {
  type BufferGeometry,
  CircleGeometry,
  Group,
  MathUtils,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  RingGeometry,
  SphereGeometry,
  Vector3,
} from "three";
import { easing, turn } from "../../maths";
import { Sheet } from "../meshes";
import type { Sight } from "../people/sight";
import type { Ball } from "../protocol";
import { Flight, landing, RADIUS } from "./flight";

const PANELS = { white: "#ffffff", yellow: "#ffd21f", blue: "#1f4fb8", seam: "#55566a" };
/** Radians that it turns for each metre through the air. */
const SPIN = 2.2;
/** Seconds. A ball that lands sooner is only bouncing, and needs no ring. */
const SOON = 0.12;
const ENLARGING = { pixels: 18, most: 1.6 };
const RING = { opacity: 0.75, fading: 0.08 };

/** The ball. A screen has no depth, so a shadow lies straight below it and a ring where it will land. */
export class Volleyball extends Group {
  readonly flight = new Flight();
  private readonly ball = new Mesh(
    new SphereGeometry(RADIUS, 24, 16),
    new MeshLambertMaterial({ map: paintPanels(), emissive: "#222" }),
  );
  private readonly shadow = makeMark(new CircleGeometry(1.25 * RADIUS, 24), "#120c08");
  private readonly ring = makeMark(new RingGeometry(0.27, 0.33, 40), "white");

  constructor() {
    super();
    this.add(this.ball, this.shadow, this.ring);
  }

  /** Makes it larger than life if this sight would lose it. */
  enlargeFor(sight: Sight | null): void {
    const pixels = 2 * RADIUS * (sight?.pixelsPerMetre(this.ball.position) ?? Infinity);
    this.ball.scale.setScalar(MathUtils.clamp(ENLARGING.pixels / pixels, 1, ENLARGING.most));
  }

  /** `time` is on the poses' clock. The ring shows only while the ball `isInPlay`. */
  show(time: number, isInPlay: boolean, step: number): void {
    const ball = this.flight.at(time);
    if (!ball) return;
    const [x, y, z] = ball.at;
    this.spin(ball);
    this.ball.position.set(x, y, z);
    this.shadow.position.set(x, 0.01, z);
    this.shadow.scale.setScalar(1 + 0.08 * y);
    this.shadow.material.opacity = MathUtils.lerp(0.55, 0.35, MathUtils.smoothstep(y, 0, 6));

    const { at, seconds } = landing(ball);
    const isComingDown = isInPlay && !ball.holder && seconds > SOON;
    if (isComingDown) this.ring.position.copy(at).setY(0.012);
    const { material } = this.ring;
    material.opacity += ((isComingDown ? RING.opacity : 0) - material.opacity) * easing(step, RING.fading);
  }

  /** It goes by the distance covered, so it stops when a recording does. On the floor it rolls. */
  private spin({ at: [x, y, z], holder }: Ball): void {
    const { position, quaternion } = this.ball;
    const axis = new Vector3(z - position.z, 0, position.x - x);
    const radians = axis.length() * (y < 1.1 * RADIUS ? 1 / RADIUS : SPIN);
    if (!holder) quaternion.premultiply(turn(axis.normalize(), radians)).normalize();
  }
}

function makeMark(shape: BufferGeometry, color: string) {
  const paint = new MeshBasicMaterial({ color, transparent: true, opacity: 0, depthWrite: false });
  return new Mesh(shape.rotateX(-Math.PI / 2), paint);
}

/** Eighteen panels: three strips on each face of a cube, across those of its neighbours. */
function paintPanels(): Sheet {
  const [width, height] = [256, 128];
  const sheet = new Sheet(width, height);
  const point = new Vector3();
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++) {
      point.setFromSphericalCoords(1, (Math.PI * (row + 0.5)) / height, (2 * Math.PI * column) / width);
      sheet.pen.fillStyle = panelAt(point);
      sheet.pen.fillRect(column, row, 1, 1);
    }
  }
  return sheet;
}

function panelAt(point: Vector3): string {
  const sizes = point.toArray().map(Math.abs);
  const most = Math.max(...sizes);
  const face = sizes.indexOf(most);
  const [across = 0, along = 0] = [1, 2].map((next) => (sizes[(face + next) % 3] ?? 0) / most);
  if (Math.max(across, along) > 0.975 || Math.abs(across - 0.3) < 0.015) return PANELS.seam;
  if (across > 0.3) return face ? PANELS.yellow : PANELS.white;
  return PANELS.blue;
}
