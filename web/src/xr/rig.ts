import {
  BackSide,
  Group,
  type Matrix4,
  Mesh,
  MeshBasicMaterial,
  type Object3D,
  PerspectiveCamera,
  Quaternion,
  SphereGeometry,
  Vector3,
} from "three";
import { turn, X, Y } from "../maths";
import type { Placed } from "../visit/protocol";
import type { Barriers } from "./barriers";

/** WebXR's things point along their -Z. */
const ABOUT_TURN = turn(Y, Math.PI);
const FADE_SECONDS = 0.25;

/** The viewer's own room, set down somewhere in the world. Within it, only the headset moves the view. */
export class Rig extends Group {
  readonly camera = new PerspectiveCamera(90, 1, 0.05, 200);
  /** The floor under the eyes, in the world. */
  spot = new Vector3();
  /** Radians that the head is turned to the left of +Z. */
  heading = 0;
  private isAdrift = true;
  private readonly veil = new Mesh(
    new SphereGeometry(1, 8, 6),
    new MeshBasicMaterial({ color: "black", side: BackSide, transparent: true, depthTest: false }),
  );

  constructor() {
    super();
    this.veil.renderOrder = 30;
    this.add(this.camera.add(this.veil));
  }

  /** The room's origin may have moved. The next pose is taken to be where the last one was in the world. */
  loseOrigin(): void {
    this.isAdrift = true;
  }

  /** Takes the headset's pose, and a stick's `stride` in metres along the head's own left and forward. */
  track(head: Matrix4, stride: Vector3, barriers: Barriers | undefined, step: number): void {
    const { camera, veil } = this;
    head.decompose(camera.position, camera.quaternion, camera.scale);
    if (this.isAdrift) this.hang(this.spot, this.heading);
    this.isAdrift = false;
    const heading = this.rotation.y + headingOf(camera.quaternion);
    const wanted = camera
      .getWorldPosition(new Vector3())
      .setY(0)
      .add(stride.clone().applyAxisAngle(Y, heading));
    this.hang(barriers?.slide(this.spot, wanted) ?? wanted, heading);
    veil.material.opacity = Math.max(0, veil.material.opacity - step / FADE_SECONDS);
    veil.visible = veil.material.opacity > 0;
  }

  turnLeft(radians: number): void {
    this.hang(this.spot, this.heading + radians);
  }

  /** In a blink, since being slid along makes people ill. The floor rises for eyes above `highest`. */
  carry(spot: Vector3, heading: number, highest = Infinity): void {
    this.position.y = Math.min(0, highest - this.camera.position.y);
    this.hang(spot, heading);
    this.veil.material.opacity = 1;
    this.veil.visible = true;
  }

  /** Sets the room down so that the head is over `spot`, with this heading. */
  private hang(spot: Vector3, heading: number): void {
    [this.spot, this.heading] = [spot, heading];
    this.rotation.y = heading - headingOf(this.camera.quaternion);
    const head = this.camera.position.clone().applyQuaternion(this.quaternion);
    this.position.set(spot.x - head.x, this.position.y, spot.z - head.z);
    this.updateMatrixWorld(true);
  }
}

/** Where a tracked thing is in the world, as the server takes it. */
export function placed(thing: Object3D): Placed {
  const position = thing.getWorldPosition(new Vector3());
  const rotation = thing.getWorldQuaternion(new Quaternion()).multiply(ABOUT_TURN);
  return [...position, ...rotation].map((part) => Math.round(part * 1e4) / 1e4) as Placed;
}

/** By the line of the ears, which holds for a head that looks straight up too. */
function headingOf(head: Quaternion): number {
  const right = X.clone().applyQuaternion(head);
  return Math.atan2(right.z, -right.x);
}
