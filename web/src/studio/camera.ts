import { MathUtils, PerspectiveCamera, Spherical, Vector3 } from "three";
import { easing, Y } from "../maths";

const HOME = new Spherical(1, MathUtils.degToRad(83), MathUtils.degToRad(29));
// Time constants, in seconds. Backing off is urgent, since somebody is leaving the picture.
const PAN = 0.7;
const BACK_OFF = 0.35;
const CLOSE_IN = 2.5;

/** Keeps points in view by itself. */
export class FramingCamera extends PerspectiveCamera {
  readonly target = new Vector3();
  /** Radians about Y by which the first view, and any orbit from it, is turned. */
  bearing = 0;
  /** Its radius is a multiple of the distance that just fits. */
  readonly orbit = HOME.clone();
  private distance = 0;
  /** The tangents of half the angles that the clearing spans. */
  private halfField = { x: 1, y: 1 };

  /** `field` is the degrees from the top of the clearing to its bottom, or from side to side if that is shorter. */
  constructor(private readonly field = 19) {
    super(field, 1, 0.3, 500);
  }

  /** The user drags to orbit, scrolls to zoom and double-clicks to undo both. */
  listenTo(canvas: HTMLCanvasElement): void {
    canvas.addEventListener("pointerdown", (event) => canvas.setPointerCapture(event.pointerId));
    canvas.addEventListener("pointermove", ({ buttons, movementX, movementY }) => {
      if (!buttons) return;
      const radiansPerPixel = Math.PI / canvas.clientHeight;
      this.orbit.theta -= movementX * radiansPerPixel;
      this.orbit.phi = MathUtils.clamp(this.orbit.phi - movementY * radiansPerPixel, 0.2, Math.PI / 2);
    });
    const zoom = ({ deltaY }: WheelEvent) => {
      this.orbit.radius = MathUtils.clamp(this.orbit.radius * Math.exp(deltaY / 1000), 0.3, 4);
    };
    canvas.addEventListener("wheel", zoom, { passive: true });
    canvas.addEventListener("dblclick", () => this.orbit.copy(HOME));
  }

  /** Frames within the clearing, and lets the picture run on beside and below it. */
  resize(width: number, height: number, clearing: DOMRect): void {
    const [clearWidth, clearHeight] = [Math.max(clearing.width, 1), Math.max(clearing.height, height / 4)];
    const tangentPerPixel = Math.tan(MathUtils.degToRad(this.field / 2)) / Math.min(clearWidth, clearHeight);
    this.halfField = { x: clearWidth * tangentPerPixel, y: clearHeight * tangentPerPixel };
    this.fov = 2 * MathUtils.radToDeg(Math.atan(this.halfField.y));
    this.setViewOffset(clearWidth, clearHeight, -clearing.left, -clearing.top, width, height);
  }

  /** Makes the next `frame` a cut instead of a glide. */
  cut(): void {
    this.distance = 0;
  }

  frame(points: Vector3[], centre: Vector3, step: number): void {
    const first = this.distance === 0;
    this.target.lerp(centre, first ? 1 : easing(step, PAN));
    const outwards = new Vector3().setFromSpherical(this.orbit).applyAxisAngle(Y, this.bearing);
    this.position.copy(outwards).add(this.target);
    this.lookAt(this.target);
    const needed = Math.max(...points.map((point) => this.distanceToSee(point)));
    const share = first ? 1 : easing(step, needed > this.distance ? BACK_OFF : CLOSE_IN);
    this.distance += (needed - this.distance) * share;
    this.position.copy(this.target).addScaledVector(outwards, this.distance);
  }

  private distanceToSee(point: Vector3): number {
    const { x, y, z } = point.clone().sub(this.target).applyQuaternion(this.quaternion.clone().invert());
    return z + Math.max(Math.abs(x) / this.halfField.x, Math.abs(y) / this.halfField.y);
  }
}
