import { add } from "../overlay/dom";
import type { Outbox } from "./outbox";
import type { Answer, Item, Questions } from "./protocol";
import { renew } from "./words";

const LONGEST_TEXT = 10_000;

/** A questionnaire's items, as native controls that a keyboard and a screen reader know. */
export class Questionnaire {
  private rows: Row[] = [];

  constructor(
    private readonly list: HTMLElement,
    private readonly outbox: Outbox,
  ) {}

  show(step: Questions | null): void {
    const { list, outbox } = this;
    const items = step?.items ?? [];
    renew(list, [step?.token, items.map(({ text }) => text)], () => {
      this.rows = items.map(
        (item, index) => new Row(list, item, index, (answer) => outbox.give(index, answer)),
      );
    });
    items.forEach(({ answer }, index) => {
      const unsent = outbox.unsent(index);
      this.rows[index]?.show(unsent === undefined ? answer : unsent);
    });
  }

  /** Marks those that need an answer, and goes to the first. */
  pointToGaps(): void {
    this.rows.filter((row) => row.markIfMissing())[0]?.focus();
  }
}

class Row {
  private readonly box: HTMLFieldSetElement;
  private readonly radios: HTMLInputElement[];
  private readonly field: HTMLTextAreaElement | undefined;
  private readonly clear: HTMLButtonElement | undefined;
  private answer: Answer = null;

  constructor(
    list: HTMLElement,
    private readonly item: Item,
    index: number,
    give: (answer: Answer) => void,
  ) {
    const choose = (answer: Answer) => {
      give(answer);
      this.show(answer);
    };
    this.box = add(list, "fieldset", item.kind);
    const legend = Object.assign(add(this.box, "legend"), { id: `item-${index}` });
    add(legend, "span", "number", `${index + 1} `);
    add(legend, "bdi", "", item.text);
    if (item.optional) add(legend, "small", "", " Optional");
    const options = add(this.box, "div", "options");
    this.radios = item.options.map((words, place) => {
      const label = add(options, "label");
      const radio = Object.assign(add(label, "input"), { type: "radio", name: legend.id });
      if (item.kind === "likert") add(label, "b", "", `${place + 1} `);
      add(label, "bdi", "", words);
      radio.onchange = () => choose(place + 1);
      return radio;
    });
    if (item.kind === "text") {
      // A browser that remembered or checked the words would show them to others.
      const manner = {
        rows: 3,
        maxLength: LONGEST_TEXT,
        dir: "auto",
        autocomplete: "off",
        spellcheck: false,
      };
      const field = Object.assign(add(options, "textarea"), manner);
      field.setAttribute("aria-labelledby", legend.id);
      field.oninput = () => choose(field.value.trim() ? field.value : null);
      this.field = field;
    } else if (item.optional) {
      this.clear = Object.assign(add(this.box, "button", "quiet", "Clear my answer"), { type: "button" });
      this.clear.onclick = () => choose(null);
    }
  }

  show(answer: Answer): void {
    const { field } = this;
    this.answer = answer;
    if (answer !== null) this.box.classList.remove("missing");
    if (this.clear) this.clear.disabled = answer === null;
    this.radios.forEach((radio, place) => {
      radio.checked = answer === place + 1;
    });
    if (field && field !== document.activeElement) field.value = String(answer ?? "");
  }

  markIfMissing(): boolean {
    return this.box.classList.toggle("missing", this.answer === null && !this.item.optional);
  }

  focus(): void {
    (this.field ?? this.radios[0])?.focus({ preventScroll: true });
    this.box.scrollIntoView({ block: "center" });
  }
}
