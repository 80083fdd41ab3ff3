import { add, find, isForPage, spaced, write } from "../overlay/dom";
import type { Question } from "../world/protocol";
import type { Send } from "./protocol";

/** An agent's question. The tally stays hidden from a visitor until they have voted. */
export class Ballot {
  private readonly box = find("#question");
  private readonly choices = find(".choices", this.box);
  private asked = "";

  constructor(private readonly send: Send) {
    addEventListener("keydown", (event) => {
      if (this.box.hidden || event.repeat || !/^[1-9]$/.test(event.key) || !isForPage(event)) return;
      this.choices.querySelectorAll("button")[Number(event.key) - 1]?.click();
    });
  }

  show(question: Question | null, mayVote: boolean): void {
    this.box.hidden = !question;
    if (!question) return;
    const { open, vote, result, tally, remaining } = question;
    const asked = JSON.stringify([question.number, question.choices]);
    if (asked !== this.asked) this.build(question);
    this.asked = asked;
    write(find("h2", this.box), question.text);
    write(find("[role=timer]", this.box), open ? `${Math.ceil(remaining)} s` : "");
    write(find(".outcome", this.box), outcome(question, mayVote));
    this.choices.querySelectorAll("button").forEach((button, index) => {
      const votes = tally[index] ?? 0;
      button.disabled = !(open && mayVote);
      button.ariaPressed = String(button.value === vote);
      button.classList.toggle("chosen", !open && button.value === result);
      write(
        find("small", button),
        open && mayVote && !vote ? "" : `${votes} ${votes === 1 ? "vote" : "votes"}`,
      );
    });
  }

  private build({ number, choices }: Question): void {
    this.choices.replaceChildren();
    choices.forEach((choice, index) => {
      const button = add(this.choices, "button");
      Object.assign(button, {
        value: choice,
        ariaLabel: spaced(choice),
        ariaKeyShortcuts: String(index + 1),
      });
      button.onclick = () => this.send({ question: number, choice });
      add(button, "kbd", "", String(index + 1));
      add(button, "span", "", spaced(choice));
      add(button, "small");
    });
  }
}

function outcome({ open, vote, result, choices, tally }: Question, mayVote: boolean): string {
  if (open)
    return vote
      ? `You chose: ${spaced(vote)}`
      : mayVote
        ? "Press a button, or its number."
        : "Join to answer.";
  if (!result) return "Nobody answered.";
  const cast = tally.reduce((sum, votes) => sum + votes, 0);
  const won = tally[choices.indexOf(result)] ?? 0;
  if (tally.filter((votes) => votes === won).length > 1) return `A tie. By lot: ${spaced(result)}`;
  return `Result: ${spaced(result)}${cast > 1 ? `, with ${won} of ${cast} votes` : ""}`;
}
