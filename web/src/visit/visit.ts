import type { Update } from "../protocol";
import type { Inhabitant, Lens, WorldUpdate } from "../world/protocol";
import type { WorldView } from "../world/view";
import { Ballot } from "./ballot";
import { Dock } from "./dock";
import { Door } from "./door";
import { HandCursor } from "./hand";
import { LecturePanels } from "./lecture/panels";
import { WorldMap } from "./map";
import { Playing } from "./match/playing";
import { showScoreboard } from "./match/scoreboard";
import type { Send, VisitUpdate, You } from "./protocol";
import { showScores } from "./scores";
import { keptSecret } from "./secret";
import { Steering } from "./steering";

/** The page's part in a shared world, as a spectator or as a visitor. */
export class Visit {
  private readonly door: Door;
  private readonly dock: Dock;
  private readonly map: WorldMap;
  private readonly ballot: Ballot;
  private readonly steering: Steering;
  private readonly lecture: LecturePanels;
  private readonly playing: Playing;
  private readonly hand = new HandCursor();
  private world: WorldUpdate | undefined;
  private visit: VisitUpdate | null = null;
  private isHeard = false;

  /** `onJoin` is called during the click or key press that joins. */
  constructor(
    view: WorldView | null,
    private readonly send: Send,
    onJoin: () => void,
  ) {
    this.door = new Door((action) => {
      onJoin();
      send(action);
    });
    this.dock = new Dock(send);
    this.map = new WorldMap(send);
    this.ballot = new Ballot(send);
    this.steering = new Steering(view, send);
    this.lecture = new LecturePanels(send);
    this.playing = new Playing(send);
  }

  get lens(): Lens {
    return this.steering.lens;
  }

  get you(): You | null {
    return this.visit?.you ?? null;
  }

  get own(): Inhabitant | undefined {
    return this.find(this.you?.body);
  }

  nameOf(body: string): string {
    return this.world ? (this.find(body)?.name ?? "Somebody") : body;
  }

  /** Call it first on each new connection. */
  resume(): void {
    this.isHeard = false;
    this.lecture.clear();
    if (keptSecret.value) this.send({ resume: keptSecret.value });
  }

  receive({ world, visit, talk, playback }: Update): void {
    this.isHeard ||= Boolean(talk);
    if (playback?.cut) this.lecture.clear();
    if (world) this.lecture.receive(world);
    [this.world, this.visit] = [world, visit ?? null];
    if (visit) keptSecret.set(visit.you?.secret ?? null);
    if (world?.layout) this.map.arrange(world.layout);
    // A restarted stage has no world for a moment, which should not cost the visitor their view.
    this.steering.follow(world, visit || !keptSecret.value ? (this.you?.body ?? null) : this.lens.body);
  }

  animate(isLive: boolean, now: number, step: number): void {
    this.steering.animate(step);
    this.hand.follow((isLive && this.visit?.pointer) || null, now);
  }

  show(isLive: boolean): void {
    const { world } = this;
    const visit = isLive ? this.visit : null;
    const you = visit?.you ?? null;
    document.body.classList.toggle("in-world", Boolean(world));
    this.door.show(visit, (body) => this.nameOf(body));
    this.dock.show(you, this.own);
    this.map.show(world, you?.body ?? null);
    this.ballot.show((isLive && world?.question) || null, Boolean(you));
    this.dock.offer(!(world?.lecture || world?.match), this.isHeard);
    this.lecture.show(world, visit);
    this.playing.show(world, you?.body ?? null);
    showScoreboard(world?.match, (body) => this.nameOf(body));
    showScores(world, this.lens.body);
  }

  private find(body: string | undefined): Inhabitant | undefined {
    return this.world?.inhabitants.find((each) => each.body === body);
  }
}
