import { find, isForPage, isInStudy, write } from "../../overlay/dom";
import type { Lecture, WorldUpdate } from "../../world/protocol";
import type { Control, Send, VisitUpdate } from "../protocol";
import { TrainersConsole } from "./console";
import { Debrief } from "./debrief";
import { minutes } from "./words";

const PHASES = { running: "Speaking", ended: "Ended", stopped: "Stopped" };
const CONTROLS = { previous: "slide.previous", next: "slide.next", stop: "lecture.stop" } satisfies Record<
  string,
  Control
>;
/** Presenters' clickers send the first two. */
const KEYS: Record<string, keyof typeof CONTROLS> = { PageUp: "previous", PageDown: "next", Escape: "stop" };

/** What is always at hand in a practice talk, and the way to the console and the debrief. */
export class LecturePanels {
  private readonly bar = find("#lectern");
  private readonly slide = find<HTMLImageElement>("#slide");
  private readonly debrief = new Debrief();
  private readonly console: TrainersConsole;
  private wasSpectator: boolean | undefined;

  constructor(send: Send) {
    this.console = new TrainersConsole(send, this.debrief);
    for (const [name, control] of Object.entries(CONTROLS))
      this.button(name).onclick = () => send({ control, value: "" });
    this.button("console").onclick = () => {
      this.console.isOpen = !this.console.isOpen;
    };
    addEventListener("keydown", (event) => this.press(event));
  }

  clear(): void {
    this.debrief.clear();
  }

  receive(world: WorldUpdate): void {
    if (!isInStudy()) this.debrief.receive(world);
    const image = world.slide?.image;
    if (image) this.slide.src = image;
    else if (image === null) this.slide.removeAttribute("src");
  }

  /** `visit` is null in a recording, and while the run does not answer. */
  show(world: WorldUpdate | undefined, visit: VisitUpdate | null): void {
    const { lecture, slide } = world ?? {};
    const isSpectator = !visit?.you;
    if (visit && isSpectator !== this.wasSpectator) this.console.isOpen = this.wasSpectator = isSpectator;
    this.bar.hidden = !lecture;
    this.slide.hidden = !lecture || isSpectator || !this.slide.src;
    this.console.show(isInStudy() ? undefined : lecture, Boolean(visit));
    this.debrief.show();
    if (!lecture) return;
    write(find("[role=timer]", this.bar), minutes(lecture.seconds));
    write(find("[role=status]", this.bar), phaseWords(lecture));
    write(find(".slide", this.bar), slide?.count ? `Slide ${slide.number} of ${slide.count}` : "No slides");
    this.button("console").ariaExpanded = String(this.console.isOpen);
    this.button("previous").disabled = this.button("next").disabled = !(visit && slide?.count);
    this.button("stop").disabled = !visit;
  }

  private press(event: KeyboardEvent): void {
    const name = KEYS[event.key];
    // The inspector has its own use for these keys.
    if (!name || this.bar.hidden || !find("#inspector").hidden || !isForPage(event)) return;
    event.preventDefault();
    if (event.repeat) return;
    if (name === "stop" && !find("#settings").hidden) find("#adjust").click();
    else if (name === "stop" && this.debrief.isOpen) this.debrief.isOpen = false;
    else this.button(name).click();
  }

  private button(name: string): HTMLButtonElement {
    return find(`[name=${name}]`, this.bar);
  }
}

function phaseWords({ phase }: Lecture): string {
  return phase ? PHASES[phase] : "Not begun";
}
