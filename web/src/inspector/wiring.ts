import { add, find, write } from "../overlay/dom";
import type { ModuleUpdate } from "../protocol";
import { Graph } from "./graph";
import { counted, DROPS, remarks, stateOf, type Wire, wiresOf } from "./health";

const ROW_ORDER: Record<Wire["state"], number> = { down: 0, unknown: 1, dropping: 2, busy: 2, idle: 3 };

/** The graph, what is wrong, and a table of links. Pointing at one shows it in the other. */
export class WiringView {
  summary = "Asking the modules";
  private readonly box = find("#wiring");
  private readonly table = find<HTMLTableSectionElement>("tbody", this.box);
  private readonly troubles = find(".troubles", this.box);
  private readonly graph = new Graph(
    find("svg", this.box),
    (subject) => this.point(subject),
    (module) => this.choose(module),
  );
  private wires: Wire[] = [];
  private pointed: string | null = null;
  /** The module to whose links the table is narrowed. */
  private chosen: string | null = null;

  show(modules: ModuleUpdate[]): void {
    this.wires = wiresOf(modules, this.wires).sort((a, b) => ROW_ORDER[a.state] - ROW_ORDER[b.state]);
    if (!modules.some(({ name }) => name === this.chosen)) this.chosen = null;
    this.graph.show(modules, this.wires);
    this.showTroubles(modules);
    this.showLinks();
    const count = (...states: Wire["state"][]) =>
      this.wires.filter(({ state }) => states.includes(state)).length;
    const [busy, down] = [count("busy", "dropping"), count("down", "unknown")];
    const links = `${counted(this.wires.length, "link")}, ${busy} in use${down ? `, ${down} down` : ""}`;
    this.summary = `${counted(modules.length, "module")} · ${links}`;
  }

  private point(subject: string | null): void {
    this.pointed = subject;
    this.emphasise();
  }

  private choose(module: string): void {
    this.chosen = this.chosen === module ? null : module;
    this.showLinks();
  }

  private emphasise(): void {
    const subject = this.pointed ?? this.chosen;
    const parts = this.wiresAt(subject).flatMap(({ id, source, reader }) => [id, source, reader]);
    this.graph.emphasise(subject === null ? null : new Set([subject, ...parts]));
    for (const row of this.table.rows) {
      row.classList.toggle("emphasised", this.pointed !== null && parts.includes(row.title));
    }
  }

  private wiresAt(subject: string | null): Wire[] {
    return this.wires.filter(
      ({ id, source, reader }) => subject === null || [id, source, reader].includes(subject),
    );
  }

  private showTroubles(modules: ModuleUpdate[]): void {
    const troubles = modules.filter(remarks).map((module) => [module.name, stateOf(module), remarks(module)]);
    // A screen reader announces each change, so there is none without news.
    if (this.troubles.dataset.content === JSON.stringify(troubles)) return;
    this.troubles.dataset.content = JSON.stringify(troubles);
    this.troubles.replaceChildren();
    for (const [name, state, words] of troubles) {
      const item = add(this.troubles, "li", state);
      add(item, "b", "", name);
      item.append(` ${words}`);
    }
  }

  private showLinks(): void {
    const wires = this.wiresAt(this.chosen);
    while (this.table.rows.length > wires.length) this.table.deleteRow(-1);
    wires.forEach((wire, index) => {
      const row = this.table.rows[index] ?? this.table.insertRow();
      row.title = wire.id;
      row.dataset.state = wire.state;
      row.onpointerenter = () => this.point(row.title);
      row.onpointerleave = () => this.point(null);
      cells(wire).forEach((text, column) => {
        const cell = row.cells[column] ?? row.insertCell();
        write(cell, text);
        cell.classList.toggle("none", text === "0");
      });
    });
    this.emphasise();
  }
}

function cells(wire: Wire): string[] {
  const { id, state, rate, delay, worstDelay } = wire;
  const isDown = state === "down" || state === "unknown";
  const delays = [delay, worstDelay].map((seconds) => (rate && !isDown ? (1000 * seconds).toFixed(1) : ""));
  const drops = DROPS.map((kind) => (state === "unknown" ? "" : String(wire[kind])));
  return [id, isDown ? "down" : rate.toFixed(0), ...delays, ...drops];
}
