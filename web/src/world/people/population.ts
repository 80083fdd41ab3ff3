import { Group, Vector3 } from "three";
import type { Performer } from "../../performer";
import { discard } from "../meshes";
import type { Inhabitant } from "../protocol";
import { Crowd } from "./crowd";
import { chooseOutfit } from "./outfit";
import { Replicant } from "./replicant";
import type { Bearer } from "./tags";

/** Metres from the eyes up to a name tag. */
const OVER_EYES = 0.22;

/** Shows each inhabitant as a person, as their own avatar or as a replicant. */
export class Population extends Group {
  inhabitants: Inhabitant[] = [];
  private readonly crowd = new Crowd();
  private readonly replicants = new Map<string, Replicant>();

  constructor() {
    super();
    this.add(this.crowd);
  }

  receive(inhabitants: Inhabitant[]): void {
    this.inhabitants = inhabitants;
    if (!inhabitants.length) this.crowd.update(); // There may be no more drawing, to let go of them.
    for (const [body, replicant] of this.replicants) {
      if (inhabitants.some((each) => each.body === body && each.cutout)) continue;
      discard(replicant);
      this.replicants.delete(body);
    }
    for (const { body, cutout } of inhabitants) {
      if (!cutout) continue;
      const replicant = this.replicants.get(body) ?? new Replicant();
      this.replicants.set(body, replicant);
      this.add(replicant);
      replicant.receive(cutout);
    }
  }

  /** Readies animated performers for a camera at `eye`, which may be inside one body. Returns those on view. */
  show(performers: Performer[], eye: Vector3, inside: string | null, step: number): Bearer[] {
    const unseen = new Map(performers.map((performer) => [performer.state.name, performer]));
    const bearers = this.inhabitants.flatMap((inhabitant) => {
      const { body, kind } = inhabitant;
      const [performer, replicant] = [unseen.get(body), this.replicants.get(body)];
      performer?.inhabit(() => this.crowd.admit(chooseOutfit(body, kind === "agent")));
      replicant?.show(inhabitant, eye, step);
      if (body === inside) {
        if (replicant) replicant.visible = false;
        return [];
      }
      if (replicant?.visible)
        return { inhabitant, point: replicant.position.clone().setY(replicant.height + 0.05) };
      unseen.delete(body);
      const point = performer?.eyes?.position.add(new Vector3(0, OVER_EYES, 0));
      return point ? { inhabitant, point } : [];
    });
    for (const performer of unseen.values()) performer.conceal();
    this.crowd.update();
    return bearers;
  }
}
