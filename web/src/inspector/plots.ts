import { add, find } from "../overlay/dom";
import type { Update } from "../protocol";
import { Chart } from "./chart";
import { counted } from "./health";
import { Picker } from "./picker";

/** More would be too flat to read, so the oldest gives way. */
const MOST_CHARTS = 6;
const MOST_BODIES = 8;
const REDRAW_MILLISECONDS = 40;

/** A chart for each chosen feature, with a line for each chosen body. */
export class PlotsView {
  private readonly box = find("#plots .charts");
  private readonly charts = new Map<string, Chart>();
  private readonly picker: Picker;
  private drawn = -Infinity;

  constructor(
    private readonly onChange: () => void,
    private readonly colourOf: (body: string) => string,
  ) {
    this.picker = new Picker((feature, bodies) => this.toggle(feature, bodies), colourOf);
  }

  get choices(): [body: string, feature: string][] {
    return [...this.charts].flatMap(([feature, { bodies }]) =>
      bodies.map((body): [string, string] => [body, feature]),
    );
  }

  get summary(): string {
    const { count } = this.picker;
    return count
      ? counted(count, "feature")
      : "No features are coming. They need an analysis module among those shown.";
  }

  receive({ features, traces, now }: Update): void {
    if (features) {
      this.picker.offer(features);
      this.mark();
    }
    if (!traces) return;
    for (const { body, feature, points } of traces.series) {
      this.charts.get(feature)?.extend(body, points, traces.whole, now);
    }
    if (performance.now() - this.drawn < REDRAW_MILLISECONDS) return;
    this.drawn = performance.now();
    [...this.charts.values()].forEach((chart, index) => {
      chart.draw(now, this.colourOf, index === this.charts.size - 1);
    });
  }

  /** Plots them all, or if all are plotted already, none. */
  private toggle(feature: string, bodies: string[]): void {
    const chart = this.charts.get(feature) ?? this.addChart(feature);
    const others = chart.bodies.filter((body) => !bodies.includes(body));
    const isRemoving = chart.bodies.length - others.length === Math.min(bodies.length, MOST_BODIES);
    chart.bodies = isRemoving ? others : [...others, ...bodies].slice(-MOST_BODIES).sort();
    for (const [name, each] of this.charts) {
      if (each.bodies.length && this.charts.size <= MOST_CHARTS) continue;
      each.figure.remove();
      this.charts.delete(name);
    }
    this.mark();
    this.onChange();
  }

  private addChart(feature: string): Chart {
    const chart: Chart = new Chart(add(this.box, "figure"), feature, () =>
      this.toggle(feature, chart.bodies),
    );
    this.charts.set(feature, chart);
    return chart;
  }

  private mark(): void {
    this.picker.mark((feature, body) => this.charts.get(feature)?.bodies.includes(body) ?? false);
  }
}
