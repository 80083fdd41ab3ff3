import { Box3, Group, type Mesh, Plane, type Ray, Vector3 } from "three";
import { Y } from "../../maths";
import type { Shot } from "../cameras";
import { discard } from "../meshes";
import type { Layout, Spot } from "../protocol";
import { makeCourt } from "../sport/court";
import { buildSlab, makeCeiling, makeFloor } from "./floor";
import { buildObstacle, buildSeat } from "./furniture";
import { Hanging } from "./hanging";
import { Joinery } from "./joinery";
import { Lamps } from "./lamps";
import { isWithin } from "./plan";
import { Screen } from "./screen";
import { SeatSigns } from "./seat-signs";
import { type Piece, Walls } from "./walls";

/** The side of a square that has as many pixels as all the pictures may have together. */
const PICTURE_PIXELS = 3600;

/** All of a world that stands still. */
export class Room extends Group {
  readonly walls: Walls;
  readonly seatSigns: SeatSigns;
  readonly screens: Screen[];
  private readonly lamps: Lamps;
  private readonly ceiling: Mesh;
  private readonly hangings: { hanging: Group; wall: Piece | undefined }[];

  constructor(readonly layout: Layout) {
    super();
    this.walls = new Walls(layout);
    this.seatSigns = new SeatSigns(layout.seats);
    this.lamps = new Lamps(layout);
    this.ceiling = makeCeiling(layout);
    const pixels = Math.min(PICTURE_PIXELS / Math.sqrt(layout.pictures.length), 2048);
    this.hangings = layout.pictures.map((picture) => {
      const hanging = new (picture.style === "screen" ? Screen : Hanging)(picture, pixels);
      this.add(hanging);
      return { hanging, wall: this.walls.behind(hanging.position) };
    });
    this.screens = this.children.filter((child) => child instanceof Screen);
    if (layout.court) this.add(makeCourt(layout.court));
    this.add(this.walls, this.seatSigns, this.lamps, this.ceiling, makeFloor(layout), this.makeFurniture());
  }

  arrangeFor({ kind, camera, focus, watched, isRoofed }: Shot, step: number): void {
    this.walls.cutAway(camera.position, kind === "first" ? null : watched, step);
    for (const { hanging, wall } of this.hangings) {
      hanging.visible = !wall || wall.height > 0.9 * wall.line.wall.height;
    }
    // Low walls are a fence or a counter, and carry no ceiling.
    this.ceiling.visible = isRoofed && this.ceiling.position.y > 2.2;
    this.lamps.cover(focus);
  }

  /** Where a ray meets the floor, unless a wall is in its way. */
  floorAlong(ray: Ray): Spot | null {
    const hit = ray.intersectPlane(new Plane(Y), new Vector3());
    if (!hit || this.walls.hide(ray.origin, hit)) return null;
    return isWithin(this.layout.floor, [hit.x, hit.z]) ? [hit.x, hit.z] : null;
  }

  /** The name of the first seat that a ray meets. */
  seatAlong(ray: Ray): string | null {
    const hits = this.layout.seats.flatMap(({ name, kind, at: [x, z], height }) => {
      const top = kind === "stool" ? height : height + 0.4;
      const bounds = new Box3(new Vector3(x - 0.25, 0, z - 0.25), new Vector3(x + 0.25, top, z + 0.25));
      const hit = ray.intersectBox(bounds, new Vector3());
      return hit && !this.walls.hide(ray.origin, hit) ? [{ name, distance: hit.distanceTo(ray.origin) }] : [];
    });
    return hits.sort((a, b) => a.distance - b.distance)[0]?.name ?? null;
  }

  override dispose(): void {
    this.lamps.dispose();
    discard(this);
  }

  private makeFurniture(): Mesh {
    const { layout } = this;
    const joinery = new Joinery();
    buildSlab(joinery, layout);
    this.walls.buildSkirting(joinery);
    for (const obstacle of layout.obstacles) buildObstacle(joinery, obstacle);
    for (const seat of layout.seats) buildSeat(joinery, seat);
    return Object.assign(joinery.finish(), { castShadow: true });
  }
}
