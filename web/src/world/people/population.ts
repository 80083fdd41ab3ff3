import { Group, Vector3 } from "three";
import type { Performer } from "../../performer";
import { discard } from "../meshes";
import type { Inhabitant } from "../protocol";
import { Crowd } from "./crowd";
import { chooseOutfit } from "./outfit";
import { Replicant } from "./replicant";
import type { Sight } from "./sight";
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

  /** Readies animated performers to be seen, but for those who are `leftOut`. Returns the named ones on view. */
  show(performers: Performer[], sight: Sight, leftOut: (who: Inhabitant) => boolean, step: number): Bearer[] {
    const unseen = new Map(performers.map((performer) => [performer.state.name, performer]));
    const bearers = this.inhabitants.flatMap((inhabitant) => {
      const { body, anonymous, jersey } = inhabitant;
      const [performer, replicant] = [unseen.get(body), this.replicants.get(body)];
      performer?.inhabit(`${anonymous} ${jersey}`, () => this.crowd.admit(chooseOutfit(inhabitant)));
      performer?.appear(sight.pixelsPerMetre(performer.place));
      replicant?.show(inhabitant, sight.eye, step);
      if (leftOut(inhabitant)) {
        if (replicant) replicant.visible = false;
        return [];
      }
      if (replicant?.visible)
        return { inhabitant, point: replicant.position.clone().setY(replicant.height + 0.05) };
      unseen.delete(body);
      const point = !anonymous && performer?.eyes?.position.add(new Vector3(0, OVER_EYES, 0));
      return point ? { inhabitant, point } : [];
    });
    for (const performer of unseen.values()) performer.conceal();
    this.crowd.update();
    return bearers;
  }
}
