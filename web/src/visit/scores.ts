import { add, find, spaced, write } from "../overlay/dom";
import type { Verdict, WorldUpdate } from "../world/protocol";

/** One's own row is shown besides. */
const LEADERS = 5;

const board = find("#scores");
const list = find("ol", board);

export function showScores(world: WorldUpdate | undefined, own: string | null): void {
  const players = (world?.inhabitants ?? []).flatMap(({ body, name, points }) =>
    points === null ? [] : [{ name, points, isOwn: body === own }],
  );
  board.hidden = players.length === 0;
  write(find(".verdict", board), world?.verdict ? describe(world.verdict) : "");
  const rows = players
    .toSorted((a, b) => b.points - a.points)
    .filter(({ isOwn }, rank) => isOwn || rank < LEADERS);
  const content = JSON.stringify(rows);
  if (content === list.dataset.content) return;
  list.dataset.content = content;
  list.replaceChildren();
  for (const { name, points, isOwn } of rows) {
    const row = add(list, "li", isOwn ? "own" : "");
    add(row, "bdi", "", name);
    add(row, "b", "", ` ${points}`);
  }
}

function describe({ gesture, genuine, seen, earned }: Verdict): string {
  const points = earned ? `+${earned}` : "No points";
  const keptStill = seen === "idle";
  if (!genuine) return `${points}: it was a trick, and you ${keptStill ? "kept still" : "moved"}.`;
  if (seen === gesture) return `${points}: ${spaced(gesture)}.`;
  const did = keptStill
    ? "you kept still"
    : seen === "unknown"
      ? "it was not seen"
      : `you did ${spaced(seen)}`;
  return `${points}: ${spaced(gesture)} was called, but ${did}.`;
}
