import type { Object3D } from "three";
import { Performer } from "./performer";
import type { BodyUpdate } from "./protocol";

/** The first two stay apart in the common kinds of colour blindness. */
const COLOURS = [
  "#ff7a59",
  "#2fd0c5",
  "#ffc94d",
  "#b08cff",
  "#8fdc5e",
  "#ff8fc0",
  "#5cb3ff",
  "#e8e4da",
] as const;

/** The performers on stage, by name. */
export class Cast {
  readonly performers = new Map<string, Performer>();

  constructor(private readonly scene: Object3D) {}

  /** Whoever is not among `bodies` leaves. */
  receive(bodies: BodyUpdate[], now: number): void {
    const names = new Set(bodies.map(({ name }) => name));
    for (const [name, performer] of this.performers) {
      if (names.has(name)) continue;
      performer.leave();
      this.performers.delete(name);
    }
    for (const body of bodies) {
      const performer =
        this.performers.get(body.name) ?? new Performer(body, this.rarestColour(), this.scene);
      this.performers.set(body.name, performer);
      performer.receive(body, now);
    }
  }

  private rarestColour(): string {
    const wearers = (colour: string) =>
      [...this.performers.values()].filter((p) => p.colour === colour).length;
    return COLOURS.reduce((rarest, colour) => (wearers(colour) < wearers(rarest) ? colour : rarest));
  }
}
