import { Color, InstancedMesh, Matrix4, MeshBasicMaterial, RingGeometry } from "three";
import type { Seat, WorldUpdate } from "../protocol";

const COLOURS = { free: new Color("#ffffff"), assigned: new Color("#ff8a00") };

/** A ring on the floor round each seat: white if it is free, amber if somebody is on the way, else none. */
export class SeatSigns extends InstancedMesh {
  constructor(private readonly seats: Seat[]) {
    const ring = new RingGeometry(0.345, 0.37, 32).rotateX(-Math.PI / 2);
    const paint = new MeshBasicMaterial({ transparent: true, opacity: 0.6, depthWrite: false });
    super(ring, paint, seats.length);
    this.frustumCulled = false;
    this.show({});
  }

  show(states: WorldUpdate["seats"]): void {
    this.count = 0;
    for (const { name, at } of this.seats) {
      if (states[name] === "occupied") continue;
      this.setColorAt(this.count, states[name] === "assigned" ? COLOURS.assigned : COLOURS.free);
      this.setMatrixAt(this.count++, new Matrix4().setPosition(at[0], 0.008, at[1]));
    }
    this.instanceMatrix.needsUpdate = true;
    if (this.instanceColor) this.instanceColor.needsUpdate = true;
  }
}
