import { Vector3 } from "three";
import type { Link } from "../link";
import type { Controls } from "./controls";
import type { Rig } from "./rig";

const POSE_SECONDS = 1 / 45;
const VIEW_SECONDS = 0.4;

/** Tells the server where the headset is, in the place of the keys and the mouse. */
export class Reporter {
  private poseDue = 0;
  private viewDue = 0;

  constructor(
    private readonly link: Link,
    private readonly rig: Rig,
    private readonly controls: Controls,
  ) {}

  report(now: number): void {
    if (now >= this.viewDue) {
      this.viewDue = now + VIEW_SECONDS;
      this.reportView(false);
    }
    if (now < this.poseDue) return;
    this.poseDue = Math.max(this.poseDue + POSE_SECONDS, now);
    this.link.stream({ headset: this.controls.poses(now) });
  }

  reportView(hidden: boolean): void {
    // Rounding keeps a unit vector's parts from exceeding 1.
    const looking = this.rig.camera.getWorldDirection(new Vector3()).multiplyScalar(1000).round();
    this.link.act({ drive: [0, 0, 0], looking: looking.divideScalar(1000).toArray(), hidden });
  }
}
