import { find, onKeys, write } from "../overlay/dom";
import type { Action, Update, View } from "../protocol";
import { PlotsView } from "./plots";
import { WiringView } from "./wiring";

/** The panel with the wiring and the plots. The server sends only what its open view needs. */
export class Inspector {
  private readonly box = find("#inspector");
  private readonly button = find("#inspect");
  private readonly wiring = new WiringView();
  private readonly plots: PlotsView;
  private view: View | null = null;
  private lastView: View = "wiring";
  private isRecording = false;

  constructor(
    private readonly send: (action: Action) => void,
    colourOf: (body: string) => string,
  ) {
    this.plots = new PlotsView(() => this.subscribe(), colourOf);
    const toggle = (view: View) => this.open(this.view === view ? null : view);
    this.button.onclick = () => this.open(this.view ? null : this.lastView);
    this.tab("wiring").onclick = () => this.open("wiring");
    this.tab("plots").onclick = () => this.open("plots");
    this.tab("close").onclick = () => this.open(null);
    const togglePlots = () => {
      toggle("plots");
      if (this.view) find("#plots input").focus();
    };
    onKeys({ w: () => toggle("wiring"), p: togglePlots, Escape: () => this.open(null) });
  }

  /** Tells the server what is shown. A new connection knows nothing of it. */
  subscribe(): void {
    this.send({ view: this.view, plots: this.plots.choices });
  }

  receive(update: Update): void {
    if (this.isRecording !== Boolean(update.playback)) {
      this.isRecording = this.tab("wiring").hidden = !this.isRecording;
      this.open(this.view);
    }
    if (!this.view) return;
    if (update.modules) this.wiring.show(update.modules);
    this.plots.receive(update);
    write(find(".summary", this.box), this[this.view].summary);
  }

  /** Without a connection, the last figures are dimmed so that nobody takes them for the present. */
  showConnected(isConnected: boolean): void {
    this.box.classList.toggle("stale", !isConnected);
  }

  private open(wanted: View | null): void {
    const view = wanted && this.isRecording ? "plots" : wanted; // A recording has no health to show.
    if (!view && this.box.contains(document.activeElement)) this.button.focus();
    this.view = view;
    this.lastView = view ?? this.lastView;
    this.box.hidden = !view;
    this.button.ariaExpanded = String(Boolean(view));
    for (const each of ["wiring", "plots"]) {
      find(`#${each}`).hidden = each !== view;
      this.tab(each).ariaPressed = String(each === view);
    }
    this.subscribe();
  }

  private tab(name: string): HTMLElement {
    return find(`header [name=${name}]`, this.box);
  }
}
