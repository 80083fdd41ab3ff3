import { find, write } from "../overlay/dom";
import type { Inhabitant } from "../world/protocol";
import type { Send, You } from "./protocol";

/** A visitor's buttons and options. Each shows what the world says, not what was last pressed. */
export class Dock {
  private readonly bar = find("#dock");
  private readonly options = find("#options");
  private readonly replicant = find<HTMLInputElement>("[name=replicant]", this.options);
  private readonly steering = find<HTMLInputElement>("[name=steering]", this.options);
  private own: Inhabitant | undefined;
  private choices = "";

  constructor(send: Send) {
    this.button("sit").onclick = () => send({ errand: this.own?.seated ? "stand" : "sit" });
    this.button("follow").onclick = () => send({ errand: this.own?.following ? "halt" : "follow" });
    this.button("hand").onclick = () => send({ handRaised: !this.own?.handRaised });
    this.button("leave").onclick = () => send({ leave: true });
    this.button("options").onclick = () => {
      this.options.hidden = !this.options.hidden;
    };
    this.options.onchange = () =>
      send({ replicant: this.replicant.checked, steersByBody: this.steering.checked });
  }

  show(you: You | null, own: Inhabitant | undefined): void {
    const hasArrived = this.bar.hidden && you;
    this.own = own;
    this.bar.hidden = !you;
    this.options.hidden ||= !you;
    // The form that had the focus has gone. A button would be pressed by the Space that is meant to talk.
    if (hasArrived && document.activeElement?.matches("body, #door *")) this.bar.focus();
    write(this.button("sit"), own?.seated ? "Stand up" : "Sit down");
    this.button("follow").ariaPressed = String(own?.following ?? false);
    this.button("hand").ariaPressed = String(own?.handRaised ?? false);
    this.button("options").ariaExpanded = String(!this.options.hidden);
    write(find("#thwarted"), you?.thwarted ? "There is no way there, or no free seat." : "");
    if (you) this.showOptions(you);
  }

  /** A match and a lecture have no guide to follow or ask, and may have nobody who hears. */
  offer(hasGuide: boolean, isHeard: boolean): void {
    this.button("follow").hidden = this.button("hand").hidden = !hasGuide;
    this.button("talk").hidden = find("#sound").hidden = !(hasGuide || isHeard);
  }

  private showOptions({ name, hasTracker, replicant, steersByBody }: You): void {
    write(find("h2", this.options), `You are ${name}`);
    find(".replicant", this.options).hidden = hasTracker;
    // Only news is written, so that a box does not flick back while its change is on the way.
    const choices = `${replicant} ${steersByBody}`;
    if (choices !== this.choices) [this.replicant.checked, this.steering.checked] = [replicant, steersByBody];
    this.choices = choices;
  }

  private button(name: string): HTMLElement {
    return find(`[name=${name}]`, this.bar);
  }
}
