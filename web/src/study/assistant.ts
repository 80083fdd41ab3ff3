import { add, find, write } from "../overlay/dom";
import type { Update } from "../protocol";
import { minutes } from "../visit/lecture/words";
import { confirmed } from "./confirmation";
import type { Stage } from "./layer";
import { Line } from "./line";
import { type Offer, promptFor } from "./prompts";
import type { Ask, AssistantView, Request, Step, VisitInHand } from "./protocol";
import { showVisits } from "./visits";
import { renew, sentence, writeParagraphs } from "./words";

const GLANCE_MILLISECONDS = 250;
const ENDING = "Its data is kept, but it cannot be resumed. Its place goes to the next participant.";

type Sign = [isWell: boolean, words: string];

/** The console beside the stage, from which an assistant runs visits. */
export class AssistantPage {
  private readonly panel = find("#assistant");
  private readonly mirror = find("#mirror");
  private readonly line = new Line<AssistantView>(
    (view) => this.receive(view),
    () => this.showLine(),
  );
  private view: AssistantView | undefined;

  constructor(private readonly stage: Stage) {
    this.onSubmit(".arrival", (participant) => ({ do: "begin", participant }));
    this.onSubmit(".noting", (text) => ({ do: "note", participant: this.participant, text }));
    this.part("[name=putAside]").onclick = () => this.ask({ do: "putAside", participant: this.participant });
    this.part("[name=end]").onclick = async () => {
      const { participant } = this;
      if (await confirmed(`End the visit of ${participant}?`, [ENDING], "End it"))
        this.ask({ do: "end", participant });
    };
    const copy = this.part("[name=copy]");
    copy.onclick = () =>
      navigator.clipboard.writeText(this.view?.link ?? "").then(() => write(copy, "Copied"));
    copy.onblur = () => write(copy, "Copy its link");
    setInterval(() => this.view && this.showSigns(this.view), GLANCE_MILLISECONDS);
  }

  private get participant(): string {
    return this.view?.visit?.participant ?? "";
  }

  private readonly ask: Ask = async (request) => {
    const reply = await this.line.ask(request);
    write(this.part(".refusal"), sentence(reply.problem));
    if (reply.problem) this.panel.scrollTo(0, 0);
    return reply;
  };

  private receive(view: AssistantView): void {
    const { title, simulated, places, visits, visit, link, problems } = view;
    if (visit && this.participant && visit.participant !== this.participant)
      this.part<HTMLFormElement>(".noting").reset();
    this.view = view;
    const finished = visits.filter(({ progress }) => progress === "finished").length;
    write(this.part(".title"), title);
    write(this.part(".places"), `${finished} of ${places} participants finished`);
    this.part(".rehearsal").hidden = !simulated;
    this.part(".arrival").hidden = this.part(".leaving").hidden = true;
    this.part(visit?.progress === "unfinished" ? ".leaving" : ".arrival").hidden = false;
    this.part(".visit").hidden = this.part(".course").hidden = !visit;
    this.part<HTMLAnchorElement>(".presence a").href = link;
    this.list(".problems", problems, (row, problem) => write(row, sentence(problem)));
    if (visit) this.showVisit(visit);
    showVisits(this.part(".history"), view, this.ask);
    writeParagraphs(find(".words", this.mirror), mirrored(visit));
    this.showSigns(view);
    this.showLine();
  }

  private showLine(): void {
    const { isUp } = this.line;
    this.part(".offline").hidden = isUp;
    for (const section of this.panel.querySelectorAll<HTMLElement>(":scope > :is(section, form)"))
      section.inert = !isUp;
    this.mirror.hidden = isUp && isOnStage(this.view?.visit?.step);
    this.stage.cover(!this.mirror.hidden);
  }

  private showVisit(visit: VisitInHand): void {
    const { participant, order, outline, position, step, notes, progress } = visit;
    const { state, offers } = promptFor(visit);
    write(this.part(".who bdi"), participant);
    write(this.part(".who small"), `Order ${order.join(" ")}`);
    write(this.part(".step"), progress === "finished" ? "Finished" : (outline[position] ?? ""));
    write(this.part(".time"), step?.kind === "block" ? minutes(step.seconds_left) : "");
    this.part(".time").classList.toggle("running", step?.kind === "block" && step.phase === "running");
    write(this.part(".state"), state);
    const deeds = this.part(".deeds");
    renew(deeds, [step?.token, offers], () => {
      for (const offer of offers) this.addOffer(deeds, offer, step?.token ?? "");
    });
    const places = outline.map((title, index) => ({ title, place: Math.sign(index - position) }));
    this.part(".steps").hidden = progress === "finished";
    this.list(".outline", places, (row, { title, place }) =>
      Object.assign(row, {
        textContent: title,
        className: place < 0 ? "done" : "",
        ariaCurrent: place ? null : "step",
      }),
    );
    this.list(".notes", notes, (row, { time, text }) => {
      add(row, "small", "", `${new Date(time).toLocaleTimeString([], { timeStyle: "short" })} `);
      add(row, "bdi", "", text);
    });
  }

  private addOffer(deeds: HTMLElement, { deed, label, isPrimary, warning }: Offer, token: string): void {
    add(deeds, "button", isPrimary ? "primary" : warning ? "quiet" : "", label).onclick = async ({
      detail,
    }) => {
      // The second half of a double click would land on whichever button comes next.
      if (detail < 2 && (!warning || (await confirmed(`${label}?`, [warning], label))))
        this.ask({ do: deed, token });
    };
  }

  private showSigns({ pages, devices, visit, simulated }: AssistantView): void {
    const signs: Sign[] = [[pages > 0, `The participant's page is ${pages ? "open" : "not open"}`]];
    if (visit?.progress === "unfinished")
      for (const [device, isOn] of Object.entries(devices))
        signs.push([isOn, `Their ${device} is ${isOn ? "on" : "off"}`]);
    if (isOnStage(visit?.step) && !simulated) signs.push(tracking(this.stage.latest()));
    this.list(".signs", signs, (row, [isWell, words]) => {
      Object.assign(row, { textContent: words, className: isWell ? "well" : "" });
    });
  }

  private list<Entry>(
    selector: string,
    entries: Entry[],
    fill: (row: HTMLElement, entry: Entry) => void,
  ): void {
    const list = this.part(selector);
    renew(list, entries, () => {
      for (const entry of entries) fill(add(list, "li"), entry);
    });
  }

  /** What was typed stays until it has been accepted. */
  private onSubmit(selector: string, request: (typed: string) => Request): void {
    const form = this.part<HTMLFormElement>(selector);
    let isBusy = false;
    form.onsubmit = async (event) => {
      event.preventDefault();
      if (isBusy) return;
      isBusy = true;
      if (!(await this.ask(request(find<HTMLInputElement>("input", form).value))).problem) form.reset();
      isBusy = false;
    };
  }

  private part<Found extends HTMLElement>(selector: string): Found {
    return find<Found>(selector, this.panel);
  }
}

function isOnStage(step: Step | null | undefined): boolean {
  return step?.kind === "block" && (step.phase === "waiting" || step.phase === "running");
}

function tracking(update: Update | null): Sign {
  if (update?.world) {
    const isIn = update.world.inhabitants.some(({ kind, away }) => kind === "person" && !away);
    return [isIn, `They are ${isIn ? "" : "not "}in the world`];
  }
  const isSeen = update?.bodies.some(
    ({ name, tracked, camera }) => tracked && (camera || name.startsWith("partner")),
  );
  return [Boolean(isSeen), `They are ${isSeen ? "" : "not "}tracked`];
}

function mirrored(visit: VisitInHand | null): string {
  const step = visit?.step;
  if (!step) return visit ? "A word of thanks." : "A welcome, until you begin or resume a visit.";
  if (step.kind === "questions") return `${step.title || "Questions"}\n\nThe answers are not shown here.`;
  return step.kind === "block"
    ? "What to do in this block. The stage appears here once it has loaded."
    : step.text;
}
