import { draw, write } from "../overlay/dom";
import type { ModuleUpdate } from "../protocol";
import { DROPS, remarks, stateOf, type Wire } from "./health";
import { layOut, NODE, pathsOf } from "./layout";

const LONGEST_NAME = 17;
const LONGEST_DETAIL = 24;

/** The modules as boxes, and the links as lines that thicken with their rate. */
export class Graph {
  private readonly shapes = new Map<string, SVGElement>();
  private structure = "";

  /** The callbacks get a module's name or a link's id. */
  constructor(
    private readonly svg: Element,
    private readonly onPoint: (subject: string | null) => void,
    private readonly onChoose: (subject: string) => void,
  ) {}

  show(modules: ModuleUpdate[], wires: Wire[]): void {
    const structure = JSON.stringify([modules.map(({ name }) => name), wires.map(({ id }) => id).sort()]);
    if (structure !== this.structure) this.build(modules);
    this.structure = structure;
    for (const module of modules) this.showModule(module);
    for (const wire of wires) this.showWire(wire);
  }

  /** Fades all else. With null, nothing is faded. */
  emphasise(subjects: Set<string> | null): void {
    for (const [subject, shape] of this.shapes) {
      shape.classList.toggle("faded", subjects !== null && !subjects.has(subject));
      shape.classList.toggle("emphasised", subjects?.has(subject) ?? false);
    }
  }

  private build(modules: ModuleUpdate[]): void {
    const { width, height, nodes, routes } = layOut(modules);
    this.svg.replaceChildren();
    this.shapes.clear();
    this.svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
    for (const [id, { spots, isBack }] of routes) {
      const [line, head] = pathsOf(spots);
      const wire = this.addShape(id, { class: isBack ? "wire back" : "wire" });
      draw(wire, "path", { class: "reach", d: line });
      draw(wire, "path", { class: "line", d: line });
      draw(wire, "path", { class: "head", d: head });
    }
    for (const [name, { x, y }] of nodes) {
      const transform = `translate(${x - NODE.width / 2} ${y - NODE.height / 2})`;
      const node = this.addShape(name, { class: "module", transform, tabindex: 0, role: "button" });
      node.onclick = () => this.onChoose(name);
      node.onkeydown = ({ key }) => (key === "Enter" ? this.onChoose(name) : undefined);
      draw(node, "rect", { ...NODE, rx: 8 });
      write(draw(node, "text", { class: "label", x: NODE.width / 2, y: 23 }), shortened(name, LONGEST_NAME));
      draw(node, "text", { class: "detail", x: NODE.width / 2, y: 40 });
      draw(node, "text", { class: "restarts", x: NODE.width - 6, y: 4 });
    }
  }

  private addShape(subject: string, attributes: Record<string, string | number>): SVGElement {
    const shape = draw(this.svg, "g", { ...attributes, "data-subject": subject });
    draw(shape, "title", {});
    shape.onpointerenter = () => this.onPoint(subject);
    shape.onpointerleave = () => this.onPoint(null);
    this.shapes.set(subject, shape);
    return shape;
  }

  private showModule(module: ModuleUpdate): void {
    const { name, use, load, restarts } = module;
    const state = stateOf(module);
    const cpu = `${Math.round(100 * load)}%`;
    const detail = {
      dead: "no answer",
      troubled: "has a problem",
      waiting: "waiting to start",
      running: module.ended ? "has ended" : `${shortened(use, LONGEST_DETAIL - 6)} · ${cpu}`,
    }[state];
    this.fill(name, state, {
      title: [`${name}: ${use}`, module.answering && `${cpu} of a core`, remarks(module)]
        .filter(Boolean)
        .join("\n"),
      ".detail": detail,
      ".restarts": restarts ? `↻ ${restarts}` : "",
    });
  }

  private showWire(wire: Wire): void {
    const { id, state, rate, delay } = wire;
    const traffic = `${rate.toFixed(0)} a second, ${(1000 * delay).toFixed(1)} ms`;
    const words = {
      down: "down",
      unknown: "its reader does not answer",
      idle: "idle",
      busy: traffic,
      dropping: traffic,
    };
    const drops = DROPS.filter((kind) => wire[kind]).map((kind) => `${wire[kind]} ${kind}`);
    this.fill(id, state, { title: [id, words[state], ...drops].join("\n") });
    this.shapes.get(id)?.style.setProperty("--width", `${Math.min(1.2 + Math.sqrt(rate) / 4, 5)}px`);
  }

  private fill(subject: string, state: string, texts: Record<string, string>): void {
    const shape = this.shapes.get(subject);
    shape?.setAttribute("data-state", state);
    for (const [selector, text] of Object.entries(texts)) {
      const part = shape?.querySelector(selector);
      if (part) write(part, text);
    }
  }
}

function shortened(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1)}…` : text;
}
