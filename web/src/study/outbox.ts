import { stored } from "../visit/secret";
import type { Answer, Ask, Questions } from "./protocol";

const KEY = "kinesync-answers";
/** Typing is sent this often, since each sending is a line in the visit's log. */
const TYPING_MILLISECONDS = 300;

interface Kept {
  /** The questionnaire that they belong to. */
  owner: string;
  answers: Record<number, Answer>;
}

/** Keeps each answer until the study has stored it, through a broken link and a reload. */
export class Outbox {
  private kept: Kept = JSON.parse(stored((storage) => storage.getItem(KEY)) ?? '{"owner":"","answers":{}}');
  private token = "";
  private timer: number | undefined;

  constructor(private readonly ask: Ask) {}

  /** Null while no visit is in hand, as after a restart. The answers then wait for theirs to be resumed. */
  follow(step: Questions | { token: string } | null): void {
    if ((step?.token ?? "") === this.token) return;
    this.token = step?.token ?? "";
    if (!step) return;
    const owner = JSON.stringify([step.token, "items" in step && step.items.map(({ text }) => text)]);
    if (owner !== this.kept.owner) this.kept = { owner, answers: {} };
    this.save();
    this.send();
  }

  /** Undefined if the study has the item's latest. */
  unsent(item: number): Answer | undefined {
    return this.kept.answers[item];
  }

  give(item: number, answer: Answer): void {
    this.kept.answers[item] = answer;
    this.save();
    if (typeof answer === "number") this.send();
    else this.timer ??= setTimeout(() => this.send(), TYPING_MILLISECONDS);
  }

  /** Gives the first problem, which is empty if everything is stored. */
  async send(): Promise<string> {
    clearTimeout(this.timer);
    this.timer = undefined;
    const { token, kept } = this;
    if (!token) return "";
    const sendings = Object.entries(kept.answers).map(async ([key, answer]) => {
      const item = Number(key);
      const { problem } = await this.ask({ do: "answer", token, item, answer });
      if (!problem && token === this.token && kept.answers[item] === answer) delete kept.answers[item];
      this.save();
      return problem;
    });
    return (await Promise.all(sendings)).find(Boolean) ?? "";
  }

  private save(): void {
    stored((storage) => storage.setItem(KEY, JSON.stringify(this.kept)));
  }
}
