import { HemisphereLight, PerspectiveCamera, Plane, Raycaster, Vector2, Vector3 } from "three";
import { Y } from "../maths";
import type { Performer } from "../performer";
import type { Studio } from "../studio/studio";
import type { Layout, Lens, Point, Spot, WorldUpdate } from "./protocol";

/** Draws a shared world in the studio's place. */
export class WorldView {
  private readonly camera = new PerspectiveCamera();
  private readonly light = new HemisphereLight("white", "grey", 3);
  private layout: Layout | undefined;

  constructor(private readonly studio: Studio) {}

  /** Where the viewer's avatar should look, as a unit vector in the world. */
  get direction(): Point {
    return this.camera.getWorldDirection(new Vector3()).toArray();
  }

  /** Null when there is no world, or no longer. */
  receive(world: WorldUpdate | null): void {
    this.layout = world ? (world.layout ?? this.layout) : undefined;
    if (world) this.studio.scene.add(this.light);
    else this.light.removeFromParent();
  }

  /** `step` is the seconds since the last drawing. */
  draw(_performers: Performer[], _lens: Lens, step: number): void {
    this.camera.position.set(0, 9, 12);
    this.camera.lookAt(0, 0, 0);
    this.studio.drawElsewhere(this.camera, step);
  }

  floorAt(clientX: number, clientY: number): Spot | null {
    const [width, height] = this.studio.size;
    const caster = new Raycaster();
    caster.setFromCamera(new Vector2((2 * clientX) / width - 1, 1 - (2 * clientY) / height), this.camera);
    const hit = caster.ray.intersectPlane(new Plane(Y), new Vector3());
    return hit && [hit.x, hit.z];
  }

  seatAt(clientX: number, clientY: number): string | null {
    const [x, z] = this.floorAt(clientX, clientY) ?? [Infinity, Infinity];
    return this.layout?.seats.find(({ at }) => Math.hypot(at[0] - x, at[1] - z) < 0.4)?.name ?? null;
  }
}
