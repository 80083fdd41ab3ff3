import { find, write } from "../overlay/dom";
import { Equipment } from "./equipment";
import type { Stage } from "./layer";
import { Line } from "./line";
import { Outbox } from "./outbox";
import type { Block, ParticipantView, Phase, Step } from "./protocol";
import { Questionnaire } from "./questionnaire";
import { sentence, writeParagraphs } from "./words";

const GLANCE_MILLISECONDS = 100;
const WAITS: Partial<Record<Phase, string>> = {
  ready: "Thank you. The assistant will start this part.",
  loading: "Getting ready. This takes a few seconds.",
  waiting: "About to begin.",
  interrupted: "This part was interrupted. Please wait for the assistant.",
};

/** What the participant reads and answers. It covers the stage, except during a block. */
export class ParticipantPage {
  private readonly layer = find("#participant");
  private readonly form = find<HTMLFormElement>("form", this.layer);
  private readonly heading = find("h2", this.form);
  private readonly button = find<HTMLButtonElement>("[type=submit]", this.form);
  private readonly problem = find("footer .problem", this.form);
  private readonly line = new Line<ParticipantView>(
    (view) => this.receive(view),
    () => this.pause(),
  );
  private readonly outbox = new Outbox(this.line.ask);
  private readonly questionnaire = new Questionnaire(find(".items", this.form), this.outbox);
  private readonly equipment: Equipment;
  private view: ParticipantView = { step: null, position: 0, steps: 0, devices: {} };
  private reached = 0;
  private isSubmitting = false;

  constructor(private readonly stage: Stage) {
    this.equipment = new Equipment(find(".equipment", this.form), stage);
    this.form.onsubmit = (event) => {
      event.preventDefault();
      this.goOn();
    };
    // The second half of a double click would leave the next step too.
    this.button.onclick = ({ detail }) => detail < 2;
    // Enter on an option would hand in the whole questionnaire, with no way back.
    this.form.onkeydown = ({ key, target }) => !(key === "Enter" && target instanceof HTMLInputElement);
    for (const type of ["click", "keydown"])
      addEventListener(type, () => this.notePresence(), { capture: true });
    setInterval(() => this.show(), GLANCE_MILLISECONDS);
  }

  private receive(view: ParticipantView): void {
    const { step, position, steps, devices } = view;
    const isNewStep = step?.token !== this.view.step?.token;
    const isOver = steps > 0 && (!step || (step.kind === "reading" && step.is_last));
    if (isOver || (step && position < this.reached)) this.equipment.forget();
    if (step) this.reached = position;
    this.view = view;
    this.equipment.follow(devices, Boolean(step) && !isOver);
    this.outbox.follow(step);
    this.questionnaire.show(step?.kind === "questions" ? step : null);
    this.show();
    if (!isNewStep) return;
    write(this.problem, "");
    for (const form of document.querySelectorAll<HTMLFormElement>("#talk form")) form.reset();
    this.layer.scrollTo(0, 0);
    this.heading.focus({ preventScroll: true });
  }

  private pause(): void {
    this.outbox.follow(null);
    this.equipment.follow(this.view.devices, false);
    find(".offline", this.layer).hidden = false;
    this.show();
  }

  /** Browsers allow sound only from a press. Of several pages, the one in use steers in a world. */
  private notePresence(): void {
    this.stage.allowSound();
    this.stage.takeSeat();
  }

  private async goOn(): Promise<void> {
    const { step } = this.view;
    if (!step || this.isSubmitting) return;
    this.isSubmitting = true;
    const problem =
      (await this.outbox.send()) || (await this.line.ask({ do: "goOn", token: step.token })).problem;
    this.isSubmitting = false;
    write(this.problem, sentence(problem));
    if (problem) this.questionnaire.pointToGaps();
  }

  private show(): void {
    const { layer, button, equipment, line } = this;
    const { step, position, steps } = this.view;
    const phase = step?.kind === "block" ? step.phase : null;
    const isOnStage = line.isUp && (phase === "waiting" || phase === "running");
    const isInset = phase === "waiting" || equipment.hasFailed || !equipment.isReady;
    layer.dataset.show = !isOnStage ? "page" : isInset ? "inset" : "nothing";
    layer.dataset.kind = step?.kind ?? "";
    layer.dataset.phase = phase ?? "";
    layer.inert = layer.dataset.show === "nothing";
    this.stage.cover(!isOnStage);
    if (line.isUp) find(".offline", layer).hidden = true;
    Object.assign(find("progress", layer), { hidden: !step, max: Math.max(1, steps - 1), value: position });
    write(this.heading, title(step, position, steps));
    writeParagraphs(find(".words", this.form), step?.text ?? (steps ? "" : "Please wait for the assistant."));
    write(find("[role=status]", this.form), (phase && line.isUp && WAITS[phase]) || "");
    button.hidden =
      !step || (step.kind === "reading" && step.is_last) || (phase ?? "instructions") !== "instructions";
    button.classList.toggle("primary", !phase || equipment.isReady);
    write(button, phase ? "I am ready" : "Continue");
    equipment.show();
  }
}

function title(step: Step | null, position: number, steps: number): string {
  if (!step) return steps ? "Thank you" : "Welcome";
  if (step.kind === "questions") return step.title || "A few questions";
  if (step.kind === "block") return blockTitle(step);
  return step.is_last ? "Finished" : position ? "Please read this" : "Welcome";
}

function blockTitle({ is_practice, duration }: Block): string {
  const seconds = Math.ceil(duration);
  const length = Object.entries({ minute: Math.floor(seconds / 60), second: seconds % 60 })
    .filter(([, amount]) => amount)
    .map(([unit, amount]) => `${amount} ${unit}${amount === 1 ? "" : "s"}`);
  return `${is_practice ? "Practice" : "The next part"}: ${length.join(" ")}`;
}
