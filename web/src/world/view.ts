import { Color, MathUtils, type PerspectiveCamera, type Ray, Raycaster, Vector2, Vector3 } from "three";
import type { Performer } from "../performer";
import type { Studio } from "../studio/studio";
import { Escort, Overview, type Shot, shotThrough } from "./cameras";
import { Population } from "./people/population";
import { Tags } from "./people/tags";
import type { Lens, Point, Spot, WorldUpdate } from "./protocol";
import { Room } from "./room/room";

/** Beyond the room: dark round a cut-away one, and daylight through the door of one that is seen from within. */
const OUTSIDE = { dark: new Color("#1d2040"), light: new Color("#dcebf5") };

/** Draws a shared world in the studio's place. */
export class WorldView {
  private readonly population = new Population();
  private place: { room: Room; overview: Overview; tags: Tags } | undefined;
  /** Only while the camera goes with an avatar, so that it starts with a cut. */
  private escort: Escort | undefined;
  private shot: Shot | undefined;
  private readonly gaze = new Vector3(0, 0, 1);

  constructor(private readonly studio: Studio) {}

  /** Where the viewer's avatar should look, as a unit vector in the world. In the overview, straight ahead. */
  get direction(): Point {
    return this.gaze.toArray();
  }

  /** Null when there is no world, or no longer. */
  receive(world: WorldUpdate | null): void {
    const { scene, canvas } = this.studio;
    if (!world || world.layout) this.clear();
    if (world?.layout) {
      this.place = {
        room: new Room(world.layout),
        overview: new Overview(world.layout),
        tags: new Tags(canvas),
      };
      scene.add(this.place.room, this.population);
    }
    this.population.receive(world?.inhabitants ?? []);
    this.place?.room.seatSigns.show(world?.seats ?? {});
  }

  /**
   * The performers must be animated already. `step` is the seconds since the last drawing. `seenBy` is a
   * headset's camera, which takes the place of the viewer's eyes.
   */
  draw(performers: Performer[], lens: Lens, step: number, seenBy?: PerspectiveCamera): void {
    if (!this.place) return;
    const { studio, population } = this;
    const { room, overview, tags } = this.place;
    const inhabitant = population.inhabitants.find(({ body }) => body === lens.body);
    const eyes = performers.find(({ state }) => state.name === lens.body)?.eyes?.position;
    const own = inhabitant && !seenBy && lens.kind !== "overview" ? { inhabitant, eyes } : undefined;
    this.escort = own && (this.escort ?? new Escort());
    const shot =
      (seenBy && shotThrough(seenBy)) ??
      (own && this.escort?.shoot(own, lens, studio, step)) ??
      overview.shoot(population.inhabitants, lens, studio, step);
    const { yaw, pitch } = own ? lens : { yaw: 0, pitch: 0 };
    this.gaze.setFromSphericalCoords(
      1,
      Math.PI / 2 - pitch,
      MathUtils.degToRad(inhabitant?.facing ?? 0) + yaw,
    );

    const eye = shot.camera.getWorldPosition(new Vector3());
    // After a cut, walls are in their places at once.
    room.arrangeFor(shot, shot.kind === this.shot?.kind ? step : Infinity);
    this.shot = shot;
    const bearers = population.show(performers, eye, shot.kind === "first" ? lens.body : null, step);
    studio.scene.background = shot.kind === "first" ? OUTSIDE.light : OUTSIDE.dark;
    studio.drawElsewhere(shot.camera, step);
    const inSight = bearers.filter(({ point }) => !seenBy && !room.walls.hide(eye, point));
    tags.show(inSight, lens.body, shot.camera, studio.size);
  }

  /** The spot of floor that shows at a point of the page. */
  floorAt(clientX: number, clientY: number): Spot | null {
    const ray = this.rayThrough(clientX, clientY);
    return (ray && this.place?.room.floorAlong(ray)) ?? null;
  }

  /** The name of the seat that shows at a point of the page. */
  seatAt(clientX: number, clientY: number): string | null {
    const ray = this.rayThrough(clientX, clientY);
    return (ray && this.place?.room.seatAlong(ray)) ?? null;
  }

  private rayThrough(clientX: number, clientY: number): Ray | undefined {
    if (!this.shot) return undefined;
    const { left, top, width, height } = this.studio.canvas.getBoundingClientRect();
    const point = new Vector2((2 * (clientX - left)) / width - 1, 1 - (2 * (clientY - top)) / height);
    const caster = new Raycaster();
    caster.setFromCamera(point, this.shot.camera);
    return caster.ray;
  }

  private clear(): void {
    this.place?.room.dispose();
    this.place?.tags.remove();
    this.population.removeFromParent();
    this.place = this.shot = undefined;
    this.studio.scene.background = null;
  }
}
