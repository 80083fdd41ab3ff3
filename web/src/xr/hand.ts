import {
  CapsuleGeometry,
  CylinderGeometry,
  Group,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
} from "three";

/** In the gamepad layout `xr-standard`. The last two are A and B, or X and Y. */
const BUTTONS = { trigger: 0, lower: 4, upper: 5 };
const STICK_AXES = [2, 3];
const STICK_SLACK = 0.2;

// Transparent, so that they are drawn after the panel.
const SKIN = new MeshLambertMaterial({ color: "#e8e6f5", emissive: "#34344a", transparent: true });
const LIGHT = new MeshBasicMaterial({ color: "#2fd0c5", transparent: true, depthTest: false });
const PALM = new CapsuleGeometry(0.04, 0.08, 4, 10).rotateX(Math.PI / 2).scale(0.5, 1, 1);
const THUMB = new CapsuleGeometry(0.012, 0.05, 3, 8).rotateX(-0.9).translate(0, 0.048, -0.005);
const BEAM = new CylinderGeometry(0.002, 0.002, 1, 6).rotateX(Math.PI / 2).translate(0, 0, -0.5);

export type Button = "lower" | "upper";

/** A controller or a tracked hand, drawn as a mitten. It is invisible while it is not tracked. */
export class Hand extends Group {
  source: XRInputSource | undefined;
  /** It points as the hand does, but from where the device has its ray begin. */
  readonly beam = new Mesh(BEAM, LIGHT);
  private held: Button[] = [];

  constructor(readonly side: "left" | "right") {
    super();
    this.add(new Mesh(PALM, SKIN), new Mesh(THUMB, SKIN), this.beam);
    for (const part of this.children) part.renderOrder = 20;
  }

  get trigger(): number {
    return this.source?.gamepad?.buttons[BUTTONS.trigger]?.value ?? 0;
  }

  /** Each from -1 to 1. */
  get stick(): { left: number; forward: number } {
    const [left = 0, forward = 0] = STICK_AXES.map((axis) => {
      const value = -(this.source?.gamepad?.axes[axis] ?? 0);
      return (Math.sign(value) * Math.max(Math.abs(value) - STICK_SLACK, 0)) / (1 - STICK_SLACK);
    });
    return { left, forward };
  }

  /** Returns the buttons that have gone down since the last frame. */
  track(frame: XRFrame, room: XRReferenceSpace): Button[] {
    const source = [...frame.session.inputSources].find(({ handedness }) => handedness === this.side);
    const ray = source && frame.getPose(source.targetRaySpace, room);
    const grip = source?.gripSpace ? frame.getPose(source.gripSpace, room) : ray;
    this.source = source;
    this.visible = Boolean(ray && grip);
    if (ray && grip) {
      // A grip's own axes run along the handle, which each make of controller slants differently.
      this.position.copy(grip.transform.position);
      this.quaternion.copy(ray.transform.orientation);
      this.beam.position.copy(ray.transform.position).sub(this.position);
      this.beam.position.applyQuaternion(this.quaternion.clone().invert());
    }
    const before = this.held;
    this.held = (["lower", "upper"] as const).filter(
      (name) => source?.gamepad?.buttons[BUTTONS[name]]?.pressed,
    );
    return this.held.filter((name) => !before.includes(name));
  }
}
