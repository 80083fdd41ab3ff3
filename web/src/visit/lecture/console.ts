import { add, find, spaced, write } from "../../overlay/dom";
import type { Lecture } from "../../world/protocol";
import type { Send } from "../protocol";
import type { Debrief } from "./debrief";
import { BASES } from "./words";

/** Between two moods that are sent. A dragged slider would otherwise count as flooding. */
const MOOD_MILLISECONDS = 200;

/** Starts and ends a talk, sets the audience's mood, and distracts it. */
export class TrainersConsole {
  isOpen = false;
  private readonly sheet = find("#console");
  /** It runs from friendly to critical, which is against the mood's sign. */
  private readonly slider = find<HTMLInputElement>("input", this.sheet);
  private readonly distractions = find(".distractions", this.sheet);
  private isMoodDue = false;
  private moved = -Infinity;

  constructor(
    private readonly send: Send,
    private readonly debrief: Debrief,
  ) {
    this.button("start").onclick = () => send({ control: "lecture.start", value: "" });
    this.button("end").onclick = () => send({ control: "lecture.end", value: "" });
    this.button("debrief").onclick = () => {
      debrief.isOpen = !debrief.isOpen;
    };
    this.slider.oninput = () => this.sendMoodSoon();
  }

  show(lecture: Lecture | undefined, mayWork: boolean): void {
    const { sheet, slider, distractions } = this;
    sheet.hidden = !(lecture && this.isOpen);
    if (!lecture) return;
    const isRunning = lecture.phase === "running";
    this.offer(lecture.distractions);
    this.button("start").disabled = !mayWork || isRunning;
    this.button("end").disabled = !(mayWork && isRunning);
    this.button("debrief").ariaExpanded = String(this.debrief.isOpen);
    for (const button of distractions.querySelectorAll("button")) {
      button.disabled = !mayWork;
      button.ariaPressed = String(button.value === lecture.distraction);
    }
    slider.disabled = !mayWork;
    // It must not flick back while its change is on the way.
    if (performance.now() - this.moved > 5 * MOOD_MILLISECONDS) slider.valueAsNumber = -lecture.mood;
    slider.ariaValueText = ["friendly", "bored", "critical"][Math.round(slider.valueAsNumber + 1)] ?? null;
    const { basis } = lecture;
    const known = basis ? `The gaze is known by ${BASES[basis]}.` : "The gaze is not known.";
    write(find(".basis", sheet), isRunning ? known : "");
  }

  private sendMoodSoon(): void {
    this.moved = performance.now();
    if (this.isMoodDue) return;
    this.isMoodDue = true;
    setTimeout(() => {
      this.isMoodDue = false;
      this.send({ control: "lecture.mood", value: (-this.slider.valueAsNumber).toFixed(1) });
    }, MOOD_MILLISECONDS);
  }

  private offer(names: string[]): void {
    const { distractions } = this;
    const offer = JSON.stringify(names);
    if (offer === distractions.dataset.offer) return;
    distractions.dataset.offer = offer;
    distractions.replaceChildren();
    for (const value of names) {
      const onclick = () => this.send({ control: "lecture.distract", value });
      Object.assign(add(distractions, "button", "", spaced(value)), { value, onclick });
    }
  }

  private button(name: string): HTMLButtonElement {
    return find(`[name=${name}]`, this.sheet);
  }
}
