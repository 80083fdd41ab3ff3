import { add, find, write } from "../overlay/dom";
import type { Refusal, Send, VisitUpdate } from "./protocol";

const REFUSALS: Record<Refusal, string> = {
  full: "",
  claimed: "Somebody else has joined as that person, or the tracker has lost them.",
  expired: "Your earlier visit has ended. You are welcome to join again.",
  taken: "Your visit goes on in another tab.",
};
const FULL = "This world is full. You can watch, and join when somebody leaves.";

/** The form by which a spectator joins. */
export class Door {
  private readonly form = find<HTMLFormElement>("#door");
  private readonly tracked = find(".tracked", this.form);
  private visit: VisitUpdate | null = null;

  constructor(send: Send) {
    this.form.onsubmit = (event) => {
      event.preventDefault();
      const join = find<HTMLInputElement>("input", this.form).value;
      // Whoever joins by hand is the tracked person, whichever button they hold it over.
      const byHand = event.submitter?.classList.contains("aimed") ? this.visit?.pointer?.body : undefined;
      const tracked = event.submitter?.getAttribute("value") ?? byHand;
      send(tracked ? { join, tracked } : { join });
    };
  }

  show(visit: VisitUpdate | null, nameOf: (body: string) => string): void {
    this.visit = visit;
    this.form.hidden = !visit || Boolean(visit.you);
    if (!visit) return;
    find<HTMLButtonElement>(".primary", this.form).disabled = visit.full;
    write(
      find(".problem", this.form),
      (visit.refusal && REFUSALS[visit.refusal]) || (visit.full ? FULL : ""),
    );
    const offer = JSON.stringify(visit.unclaimed);
    if (offer === this.tracked.dataset.offer) return;
    this.tracked.dataset.offer = offer;
    this.tracked.replaceChildren();
    for (const body of visit.unclaimed) {
      const who = visit.unclaimed.length === 1 ? "the tracked person" : nameOf(body);
      add(this.tracked, "button", "", `Join as ${who}`).value = body;
    }
  }
}
