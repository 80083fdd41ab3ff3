import { Box3, DirectionalLight, Group, HemisphereLight, MathUtils, Sphere, Vector3 } from "three";
import { Y } from "../../maths";
import { affordsFinery } from "../../studio/quality";
import type { Layout } from "../protocol";

const TOWARDS_KEY = new Vector3(-0.42, 0.8, 0.45).normalize();
/** Metres. In a larger place, shadows reach this far from what is looked at. */
const FURTHEST_SHADOW = 14;

/** Warm light from all round, a high lamp that casts the shadows, and a cooler one from the other side. */
export class Lamps extends Group {
  private readonly key = new DirectionalLight("#fff0da", 1.35);
  private readonly room: Sphere;
  private readonly towardsKey: Vector3;

  constructor({ floor, pictures, court }: Layout) {
    super();
    // An audience faces its screen, so is lit from there.
    const screen = court ? undefined : pictures.find(({ style }) => style === "screen");
    const bearing = screen ? MathUtils.degToRad(screen.facing + 180) : 0;
    this.towardsKey = TOWARDS_KEY.clone().applyAxisAngle(Y, bearing);
    this.room = new Box3()
      .setFromPoints(floor.map(([x, z]) => new Vector3(x, 0, z)))
      .getBoundingSphere(new Sphere());
    const reach = Math.min(this.room.radius + 0.5, FURTHEST_SHADOW);
    const { shadow } = this.key;
    Object.assign(shadow.camera, {
      left: -reach,
      right: reach,
      bottom: -reach,
      top: reach,
      far: 4 * FURTHEST_SHADOW,
    });
    Object.assign(shadow, { radius: 4, intensity: 0.85 });
    shadow.mapSize.setScalar(2048);
    // Without a graphics card they would double a frame's cost. The floor's own shading has to do.
    this.key.castShadow = affordsFinery();
    const fill = new DirectionalLight("#eef1ff", 0.8);
    fill.position.set(0.8, 0.12, -0.3).applyAxisAngle(Y, bearing);
    this.add(this.key, this.key.target, fill, new HemisphereLight("#fff7ee", "#f0e2d0", 2.2));
  }

  cover(focus: Vector3): void {
    const { position, target } = this.key;
    // In strides, since shadows shimmer while their lamp moves.
    if (this.room.radius < FURTHEST_SHADOW) target.position.copy(this.room.center);
    else if (target.position.distanceTo(focus) > FURTHEST_SHADOW / 3) target.position.copy(focus);
    position.copy(target.position).addScaledVector(this.towardsKey, 2 * FURTHEST_SHADOW);
  }

  override dispose(): void {
    this.key.dispose();
  }
}
