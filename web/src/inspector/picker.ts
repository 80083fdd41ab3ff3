import { add, find } from "../overlay/dom";
import type { Update } from "../protocol";

export type Catalogue = NonNullable<Update["features"]>;

/** A searchable list of features. A name stands for all bodies, and the buttons beside it for one each. */
export class Picker {
  private readonly search = find<HTMLInputElement>("#plots input");
  private readonly list = find("#plots ul");
  private rows: { feature: string; bodies: string[]; item: HTMLElement }[] = [];
  private content = "";

  constructor(
    private readonly onToggle: (feature: string, bodies: string[]) => void,
    private readonly colourOf: (body: string) => string,
  ) {
    this.search.oninput = () => this.filter();
    this.search.onkeydown = ({ key }) => {
      const first = this.rows.find(({ item }) => !item.hidden);
      if (key !== "Enter" || !first) return;
      onToggle(first.feature, first.bodies);
      this.search.select();
    };
  }

  get count(): number {
    return this.rows.length;
  }

  offer(catalogue: Catalogue): void {
    if (JSON.stringify(catalogue) === this.content) return;
    this.content = JSON.stringify(catalogue);
    this.list.replaceChildren();
    this.rows = [...new Set(catalogue.flatMap(({ names }) => names))].map((feature) => {
      const bodies = catalogue.filter(({ names }) => names.includes(feature)).map(({ body }) => body);
      const item = add(this.list, "li");
      const all = add(item, "button", "feature", feature);
      all.title = feature;
      all.onclick = () => this.onToggle(feature, bodies);
      for (const body of bodies) {
        const one = add(item, "button", "body", body);
        one.ariaLabel = `${feature} of ${body}`;
        one.style.setProperty("--colour", this.colourOf(body));
        one.onclick = () => this.onToggle(feature, [body]);
      }
      return { feature, bodies, item };
    });
    this.filter();
  }

  mark(isPlotted: (feature: string, body: string) => boolean): void {
    for (const { feature, bodies, item } of this.rows) {
      item.querySelectorAll(".body").forEach((button, index) => {
        button.ariaPressed = String(isPlotted(feature, bodies[index] ?? ""));
      });
    }
  }

  private filter(): void {
    const words = this.search.value.toLowerCase().split(/[\s_]+/);
    for (const { feature, item } of this.rows) {
      item.hidden = !words.every((word) => feature.toLowerCase().includes(word));
    }
  }
}
