import { Color, MathUtils, type PerspectiveCamera, type Ray, Raycaster, Vector2, Vector3 } from "three";
import type { Performer } from "../performer";
import type { Studio } from "../studio/studio";
import { Escort, type Shot, shotThrough } from "./cameras";
import { discard } from "./meshes";
import { Overview } from "./overview";
import { Population } from "./people/population";
import { Sight } from "./people/sight";
import { Tags } from "./people/tags";
import type { Ball, Inhabitant, Lens, Point, Slide, Spot, WorldUpdate } from "./protocol";
import { Room } from "./room/room";
import { Volleyball } from "./sport/volleyball";

/** Beyond the room: dark round a cut-away one, and daylight through the door of one that is seen from within. */
const OUTSIDE = { dark: new Color("#1d2040"), light: new Color("#dcebf5") };

/** Draws a shared world in the studio's place. */
export class WorldView {
  private readonly population = new Population();
  private place: { room: Room; overview: Overview; tags: Tags } | undefined;
  private world: WorldUpdate | null = null;
  /** Kept, since its image comes only once. */
  private slide: Slide | undefined;
  private ball: Volleyball | undefined;
  /** Only while the camera goes with an avatar, so that it starts with a cut. */
  private escort: Escort | undefined;
  private shot: Shot | undefined;
  private speed = 1;
  private readonly gaze = new Vector3(0, 0, 1);

  constructor(private readonly studio: Studio) {}

  /** Where the viewer's avatar should look, as a unit vector in the world. In the overview, straight ahead. */
  get direction(): Point {
    return this.gaze.toArray();
  }

  /** Null when there is no world, or no longer. `speed` is a recording's, by which poses' times were divided. */
  receive(world: WorldUpdate | null, speed = 1): void {
    this.speed = speed;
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
    this.world = world;
    this.slide = world?.slide && { image: this.slide?.image ?? null, ...world.slide };
    this.place?.room.seatSigns.show(world?.seats ?? {});
    for (const screen of this.place?.room.screens ?? []) screen.show(this.slide, world?.match);
    this.receiveBall(world?.ball);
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
    this.escort = own && (this.escort ?? new Escort(Boolean(room.layout.court)));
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

    // After a cut, walls are in their places at once.
    room.arrangeFor(shot, shot.kind === this.shot?.kind ? step : Infinity);
    this.shot = shot;
    const { match, lecture } = this.world ?? {};
    const sight = new Sight(shot.camera, studio.canvas.height);
    const isLeftOut = ({ body, anonymous }: Inhabitant) =>
      anonymous ? lecture?.phase === "stopped" : shot.kind === "first" && body === lens.body;
    const bearers = population.show(performers, sight, isLeftOut, step);
    this.ball?.show(momentOf(performers) * this.speed, !match || match.phase === "rally", step);
    this.ball?.enlargeFor(shot.kind === "overview" ? sight : null);
    studio.scene.background = shot.kind === "first" ? OUTSIDE.light : OUTSIDE.dark;
    studio.drawElsewhere(shot.camera, step);
    const isNamed = ({ body, kind }: Inhabitant) =>
      !match || kind !== "agent" || (body === match.server && match.phase !== "rally");
    const inSight = bearers.filter(
      ({ inhabitant, point }) => !seenBy && isNamed(inhabitant) && !room.walls.hide(sight.eye, point),
    );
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

  private receiveBall(ball: Ball | undefined): void {
    if (ball) {
      this.ball ??= new Volleyball();
      this.ball.flight.add(ball);
      this.studio.scene.add(this.ball);
    } else if (this.ball) {
      discard(this.ball);
      this.ball = undefined;
    }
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

/** The moment that the poses show. A body that has been lost lags behind the rest. */
function momentOf(performers: Performer[]): number {
  return performers.find(({ state }) => state.tracked)?.moment ?? Infinity;
}
