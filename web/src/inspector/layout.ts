import { graphlib, layout } from "@dagrejs/dagre";
import type { ModuleUpdate } from "../protocol";
import { wireId } from "./health";

export const NODE = { width: 150, height: 52 };
const ARROW = 8;
/** Messages flow through these from left to right. A link against that order closes a loop. */
const TIERS: Record<string, number> = {
  capture: 0,
  synthesis: 0,
  analysis: 1,
  decision: 2,
  stage: 3,
  bridges: 3,
};

interface Spot {
  x: number;
  y: number;
}

export interface Drawing {
  width: number;
  height: number;
  /** Their centres. */
  nodes: Map<string, Spot>;
  /** From source to reader: a spot on each of the two, and two for each column between them. */
  routes: Map<string, { spots: Spot[]; isBack: boolean }>;
}

/** It depends on the wiring alone, so nothing moves as traffic comes and goes. */
export function layOut(modules: ModuleUpdate[]): Drawing {
  const graph = new graphlib.Graph({ multigraph: true });
  graph.setGraph({ rankdir: "LR", ranksep: 62, nodesep: 26, edgesep: 10, marginx: 4, marginy: 10 });
  // By number, since the library keeps names as keys of plain objects.
  const keys = new Map(modules.map(({ name }, index) => [name, `m${index}`]));
  const tiers = new Map(modules.map(({ name, use }) => [name, TIERS[use.split(".")[0] ?? ""] ?? Number.NaN]));
  for (const key of keys.values()) graph.setNode(key, { ...NODE });
  const edges = modules.flatMap(({ name, links }) =>
    links.flatMap(({ source }) => {
      const [from, to] = [keys.get(source), keys.get(name)];
      if (!from || !to || from === to) return [];
      const isBack = Number(tiers.get(source)) > Number(tiers.get(name));
      const edge = isBack ? { v: to, w: from, name: "back" } : { v: from, w: to, name: "on" };
      graph.setEdge(edge, { weight: isBack ? 1 : 2 });
      return [{ id: wireId(source, name), edge, isBack }];
    }),
  );
  layout(graph);

  const ports = new Map<string, [port: Spot, next: Spot][]>();
  const routes = edges.map(({ id, edge, isBack }) => {
    const [from, to]: [Spot, Spot] = [graph.node(edge.v), graph.node(edge.w)];
    const reach = (Math.sign(to.x - from.x) * NODE.width) / 2;
    // The library's points alternate between the columns and the gaps.
    const columns = (graph.edge(edge).points as Spot[]).slice(1, -1).filter((_, index) => index % 2 === 1);
    const passes = columns.flatMap(({ x, y }) => [
      { x: x - reach, y },
      { x: x + reach, y },
    ]);
    const [start, end] = [
      { x: from.x + reach, y: from.y },
      { x: to.x - reach, y: to.y },
    ];
    for (const [port, next] of [
      [start, passes[0] ?? to],
      [end, passes.at(-1) ?? from],
    ] as [Spot, Spot][]) {
      const side = `${port.x},${port.y}`;
      ports.set(side, [...(ports.get(side) ?? []), [port, next]]);
    }
    const route = [start, ...passes, end];
    return [id, { spots: isBack ? route.reverse() : route, isBack }] as const;
  });
  for (const side of ports.values()) spread(side);
  const { width = 0, height = 0 } = graph.graph();
  const nodes = new Map([...keys].map(([name, key]): [string, Spot] => [name, graph.node(key)]));
  return { width, height, nodes, routes: new Map(routes) };
}

/** Fans out the links on one side of a module, in the order in which they do not cross. */
function spread(side: [port: Spot, next: Spot][]): void {
  const gap = Math.min(11, (NODE.height - 6) / side.length);
  side
    .sort(([, a], [, b]) => a.y - b.y)
    .forEach(([port], index) => {
      port.y += gap * (index - (side.length - 1) / 2);
    });
}

/** SVG paths for a route's line, which is level at each spot, and for its arrowhead. */
export function pathsOf(route: Spot[]): [line: string, head: string] {
  const [first, tip] = [route[0], route.at(-1)];
  if (!first || !tip) return ["", ""];
  const back = Math.sign(first.x - tip.x) * ARROW;
  let line = `M${first.x} ${first.y}`;
  [...route.slice(0, -1), { x: tip.x + back, y: tip.y }].reduce((from, to) => {
    const middle = (from.x + to.x) / 2;
    line += `C${middle} ${from.y} ${middle} ${to.y} ${to.x} ${to.y}`;
    return to;
  });
  return [line, `M${tip.x} ${tip.y}l${back} ${-ARROW / 2}v${ARROW}z`];
}
