import { find, write } from "../../overlay/dom";
import type { Match } from "../../world/protocol";

const REASONS: Record<string, string> = {
  in: "the ball landed in the other court",
  out: "the ball was out",
  net: "into the net",
  four_touches: "four touches",
  double_touch: "a double touch",
};

const board = find("#scoreboard");

export function showScoreboard(match: Match | undefined, nameOf: (body: string) => string): void {
  board.hidden = !match;
  if (!match) return;
  for (const side of ["near", "far"] as const) {
    const [box, { name, colour, points, sets, players }] = [find(`.${side}`, board), match[side]];
    box.style.setProperty("--colour", colour);
    box.classList.toggle("serving", players.includes(match.server));
    write(find("bdi", box), name);
    write(find("small", box), `${sets} ${sets === 1 ? "set" : "sets"}`);
    write(find("b", box), String(points));
  }
  write(find(".news", board), news(match, nameOf));
}

function news({ phase, scorer, reason, server }: Match, nameOf: (body: string) => string): string {
  if (!phase) return "Waiting for players.";
  const why = REASONS[reason ?? ""];
  const point = `${phase === "set_over" ? "Set" : "Point"} to ${scorer}${why ? `: ${why}` : ""}.`;
  if (phase === "set_over") return point;
  const serve = `${nameOf(server)} ${phase === "rally" ? "served" : "serves"}.`;
  return scorer ? `${point} ${serve}` : serve;
}
