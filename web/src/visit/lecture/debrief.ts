import { add, find, write } from "../../overlay/dom";
import type { Inhabitant, Lecture, Listener, Seat, WorldUpdate } from "../../world/protocol";
import { debriefTable } from "./csv";
import { drawPlan } from "./plan";
import { isNeglected, nearHalfShare, type Sitter, seating } from "./seating";
import { measuredBy, minutes, percent } from "./words";

/** Where the speaker looked. It opens when a talk is over, and shuts when the next begins. */
export class Debrief {
  isOpen = false;
  private readonly sheet = find("#debrief");
  private readonly download = find<HTMLButtonElement>("[name=download]", this.sheet);
  private readonly listeners = new Map<string, Listener>();
  private seats: Seat[] = [];
  private lecture: Lecture | undefined;
  /** They may have left by the time of the debrief. */
  private speaker: Inhabitant | undefined;
  private drawn = "";

  constructor() {
    this.download.onclick = () => this.save();
    find("[name=close]", this.sheet).onclick = () => {
      this.isOpen = false;
    };
  }

  clear(): void {
    this.listeners.clear();
  }

  receive({ layout, lecture, inhabitants, listeners = [] }: WorldUpdate): void {
    this.seats = layout?.seats ?? this.seats;
    for (const listener of listeners) this.listeners.set(listener.body, listener);
    if (lecture && lecture.phase !== this.lecture?.phase)
      this.isOpen = lecture.phase === "ended" || lecture.phase === "stopped";
    this.lecture = lecture;
    this.speaker = [...inhabitants, this.speaker].find((each) => each?.body === lecture?.speaker);
  }

  show(): void {
    const { sheet, lecture } = this;
    sheet.hidden = !(lecture && this.isOpen);
    if (!lecture || sheet.hidden) return;
    const { sitters } = this;
    const content = JSON.stringify([lecture, sitters]);
    if (content === this.drawn) return;
    this.drawn = content;
    this.download.disabled = !sitters.length;
    drawPlan(find("svg", sheet), find(".legend", sheet), sitters);
    const seen = sitters.filter((each) => !isNeglected(each)).length;
    const summary = `In ${minutes(lecture.seconds)}, ${seen} of ${sitters.length} listeners were looked at.`;
    write(find(".summary", sheet), summary);
    write(
      find(".basis", sheet),
      this.speaker?.kind === "simulated" ? "The speaker was simulated." : measuredBy(lecture),
    );
    const looks = Object.entries(lecture.looks).filter(
      ([name, seconds]) => seconds >= 0.5 || name !== "unknown",
    );
    showShares(
      find(".looks", sheet),
      looks.map(([name, seconds]) => [name, seconds / lecture.seconds]),
    );
    const [left, front] = [nearHalfShare(sitters, "right"), nearHalfShare(sitters, "back")];
    showShares(find(".halves", sheet), Object.entries({ left, right: 1 - left, front, back: 1 - front }));
  }

  private get sitters(): Sitter[] {
    return seating([...this.listeners.values()], this.seats);
  }

  private save(): void {
    if (!this.lecture) return;
    const saved = `${new Date().toISOString().slice(0, 19)}Z`;
    const table = debriefTable(this.lecture, this.sitters, this.speaker?.name ?? "", saved);
    const href = URL.createObjectURL(new Blob([table], { type: "text/csv" }));
    Object.assign(document.createElement("a"), {
      href,
      download: `debrief-${saved.replaceAll(":", "")}.csv`,
    }).click();
    URL.revokeObjectURL(href);
  }
}

/** A share of nothing is not a number. */
function showShares(list: Element, shares: [name: string, share: number][]): void {
  list.replaceChildren();
  for (const [name, share] of shares) {
    const row = add(list, "li");
    row.style.setProperty("--share", percent(share || 0));
    add(row, "span", "", name);
    add(row, "b", "", ` ${Number.isFinite(share) ? percent(share) : "–"}`);
  }
}
