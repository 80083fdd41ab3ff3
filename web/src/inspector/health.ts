import type { Drops, LinkUpdate, ModuleUpdate } from "../protocol";

export const DROPS = ["skipped", "lost", "malformed"] as const satisfies (keyof Drops)[];

/** Surveys for which a link that carries rare events still counts as in use, so that its row stays put. */
const QUIET_SURVEYS = 10;

export interface Wire extends LinkUpdate {
  id: string;
  reader: string;
  /** `unknown` is into a module that does not answer. `dropping` has lost or skipped since the last survey. */
  state: "down" | "unknown" | "dropping" | "busy" | "idle";
  quietFor: number;
}

export function wireId(source: string, reader: string): string {
  return `${source} → ${reader}`;
}

/** Every link, judged against the survey before. */
export function wiresOf(modules: ModuleUpdate[], before: Wire[]): Wire[] {
  const earlier = new Map(before.map((wire) => [wire.id, wire]));
  return modules.flatMap(({ name, links, answering }) =>
    links.map((link): Wire => {
      const id = wireId(link.source, name);
      const last = earlier.get(id);
      const quietFor = link.rate > 0 ? 0 : (last?.quietFor ?? QUIET_SURVEYS) + 1;
      const wire = { ...link, id, reader: name, quietFor };
      if (!answering) return { ...wire, state: "unknown" };
      if (link.ended) return { ...wire, state: "idle" };
      if (!link.connected) return { ...wire, state: "down" };
      const isDropping = last && last.state !== "unknown" && DROPS.some((kind) => link[kind] > last[kind]);
      if (isDropping) return { ...wire, state: "dropping" };
      return { ...wire, state: quietFor < QUIET_SURVEYS ? "busy" : "idle" };
    }),
  );
}

export function stateOf(module: ModuleUpdate): "dead" | "troubled" | "waiting" | "running" {
  if (!module.answering) return "dead";
  if (module.problem) return "troubled";
  return module.started ? "running" : "waiting";
}

/** What there is to say of a module, beyond what its links show. Empty if all is well. */
export function remarks(module: ModuleUpdate): string {
  if (!module.answering) return "does not answer";
  const ownDrops = DROPS.map((kind) => {
    const own = module.links.reduce((rest, link) => rest - link[kind], module[kind]);
    return own > 0 ? `${own} ${kind}${module.links.length ? " outside its links" : ""}` : "";
  });
  const restarts = module.restarts ? `restarted ${counted(module.restarts, "time")}` : "";
  return [module.problem, restarts, ...ownDrops].filter(Boolean).join(" · ");
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
