import type { CouplingSample, Mode, Synchrony } from "../protocol";
import { find, write } from "./dom";
import { drawPlot, PLOT_SECONDS } from "./plot";

const MODE_NAMES: Record<Mode, string> = {
  co_regulation: "Co-regulation",
  variability: "Variability",
  innovation: "Innovation",
};
/** Seconds after which a sample no longer speaks for the present. */
const STALE = 3;

function inWords({ correlation, chance, lag, leader }: Synchrony): string {
  const leading =
    leader && lag !== null ? `; ${leader} leads, ${Math.round(100 * Math.abs(lag)) * 10} ms apart` : "";
  return `Correlation ${correlation?.toFixed(2) ?? "–"}, by chance ${chance?.toFixed(2) ?? "–"}${leading}`;
}

/** The mode, its initiator and the plot. Of several agents' views, one leads and the others are thin lines. */
export class CouplingPanel {
  private readonly panel = find("#coupling");
  private samples: CouplingSample[] = [];
  private now = 0;

  clear(): void {
    this.samples = [];
  }

  receive(samples: CouplingSample[], now: number): void {
    this.now = now;
    this.samples = [...this.samples, ...samples].filter(({ time }) => now - time <= PLOT_SECONDS);
  }

  show(colourOf: (body: string) => string): void {
    const views = [...new Set(this.samples.map(({ body }) => body))]
      .sort()
      .map((body) => ({ body, colour: colourOf(body), samples: this.samples.filter((s) => s.body === body) }))
      .sort((a, b) => Number(!this.current(a.samples)) - Number(!this.current(b.samples)));
    const [lead] = views;
    this.panel.toggleAttribute("hidden", !lead);
    if (!lead) return;

    const { mode, initiator, value, synchrony } = this.current(lead.samples) ?? {};
    const heading = find(".mode", this.panel);
    heading.dataset.mode = mode ?? "";
    write(heading, mode ? MODE_NAMES[mode] : "No interaction");
    // The initiator is that of the latest change, which during co-regulation is over.
    const began = mode === "co_regulation" ? "last change by" : "initiated by";
    write(find(".initiator", this.panel), mode && initiator ? `${began} ${initiator}` : "");
    write(find(".level b", this.panel), value?.toFixed(2) ?? "–");
    const measured = find(".synchrony", this.panel);
    measured.toggleAttribute("hidden", !lead.samples.some((sample) => sample.synchrony));
    write(measured, synchrony ? inWords(synchrony) : "Synchrony needs both to move");
    write(
      find(".span", this.panel),
      views.length > 1 ? `last minute, as ${lead.body} sees it` : "last minute",
    );
    drawPlot(find("#plot"), views, this.now);
  }

  private current(samples: CouplingSample[]): CouplingSample | undefined {
    const last = samples.at(-1);
    return last && this.now - last.time < STALE ? last : undefined;
  }
}
