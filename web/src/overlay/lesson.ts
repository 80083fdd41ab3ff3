import type { Action, TeachingUpdate } from "../protocol";
import { Chime } from "./chime";
import { find, write } from "./dom";

type Words = [figure: string, title: string, advice: string];

/** Which buttons each step offers. */
const BUTTONS: Record<NonNullable<TeachingUpdate["step"]>, string[]> = {
  countdown: ["cancel"],
  recording: ["cancel"],
  learning: ["cancel"],
  preview: ["redo", "save", "cancel"],
  saved: ["restore", "close"],
  failed: ["redo", "close"],
};

/** Teaching an exercise, in type and sounds that carry across a room. */
export class LessonPanel {
  private readonly button = find<HTMLButtonElement>("#teach");
  private readonly form = find<HTMLFormElement>("#naming");
  private readonly box = find("#lesson");
  private readonly chime = new Chime();
  private last: TeachingUpdate | null = null;

  constructor(send: (action: Action) => void) {
    const name = find<HTMLInputElement>("input", this.form);
    this.button.onclick = () => {
      this.form.hidden = !this.form.hidden;
      name.select();
    };
    this.form.onsubmit = (event) => {
      event.preventDefault();
      this.chime.allow();
      this.form.hidden = true;
      send({ control: "teach.start", value: name.value });
    };
    for (const button of this.box.querySelectorAll("button")) {
      const control = button.name === "close" ? "cancel" : button.name;
      button.onclick = () => send({ control: `teach.${control}`, value: "" });
    }
  }

  /** Call it for every update, so that the sounds come on time. */
  show(teaching: TeachingUpdate | null): void {
    const { box } = this;
    if (teaching && this.last) this.sound(teaching, this.last);
    this.last = teaching;
    this.button.hidden = !teaching;
    box.hidden = !teaching?.step;
    if (!teaching?.step) return;
    const [figure, title, advice] = words(teaching);
    write(find(".figure", box), figure);
    write(find(".title", box), title);
    write(find(".advice", box), advice);
    box.dataset.step = teaching.step;
    for (const button of box.querySelectorAll("button")) {
      const isOffered = BUTTONS[teaching.step].includes(button.name);
      button.hidden = !isOffered || (button.name === "redo" && !teaching.gesture);
      button.classList.toggle("choosing", button.name === teaching.choosing);
    }
  }

  private sound(now: TeachingUpdate, before: TeachingUpdate): void {
    const isNewStep = now.step !== before.step;
    if (now.step === "countdown" && (isNewStep || now.countdown !== before.countdown))
      this.chime.play("tick");
    else if (now.step === "recording" && isNewStep) this.chime.play("go");
    else if (now.step === "recording" && now.repetitions > before.repetitions) this.chime.play("counted");
    else if (now.step && isNewStep) this.chime.play(now.step === "failed" ? "failed" : "done");
  }
}

function words({ step, gesture, countdown, repetitions, wanted, note }: TeachingUpdate): Words {
  switch (step) {
    case "countdown":
      return [String(countdown), `Get ready: ${gesture}`, "Stand as you would before the first one."];
    case "recording":
      return [`${repetitions} / ${wanted}`, `Go: ${gesture}`, "Come back to the same posture each time."];
    case "learning":
      return ["", `Learning ${gesture}`, "Thank you. This takes a few seconds."];
    case "preview":
      return ["", `Is this ${gesture}?`, note];
    case "saved":
      return ["", `${gesture} is in the workout`, `Saved to ${note}`];
    default:
      return ["", "That did not work", note];
  }
}
