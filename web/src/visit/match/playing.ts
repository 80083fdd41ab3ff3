import { find, isForPage, write } from "../../overlay/dom";
import type { Ball, Match, Spot, WorldUpdate } from "../../world/protocol";
import type { Send } from "../protocol";

const GRAVITY = 9.81;
/** Metres above the floor, at which forearms meet the ball. */
const PLAYED_AT = 1;

/** A player's buttons, and a hint at what to do. */
export class Playing {
  private readonly bar = find("#playing");
  private readonly play = find("[name=play]", this.bar);
  private readonly swap = find("[name=swap]", this.bar);
  private isSwapping = false;

  constructor(send: Send) {
    this.play.onclick = () => send({ control: "ball.play", value: "" });
    this.swap.onclick = () => {
      this.isSwapping = true;
      send({ control: "team.swap", value: "" });
    };
    addEventListener("keydown", (event) => {
      if (event.code === "KeyF" && !this.bar.hidden && !event.repeat && isForPage(event)) this.play.click();
    });
  }

  /** `body` is null for a spectator. */
  show(world: WorldUpdate | undefined, body: string | null): void {
    this.bar.hidden = !(world?.match && body);
    if (!(world?.match && body)) return;
    const { phase, server } = world.match;
    this.isSwapping &&= phase === "rally";
    write(this.swap, this.isSwapping ? "Changing after this rally" : "Change sides");
    write(this.play, server === body && phase === "serve" ? "Serve" : "Play the ball");
    write(find(".hint", this.bar), hint(world, world.match, body));
  }
}

function hint(world: WorldUpdate, match: Match, body: string): string {
  const team = [match.near, match.far].find(({ players }) => players.includes(body));
  if (!team) return "Waiting for a place in a team";
  const hasHands = match.tracked.includes(body);
  if (match.server === body && match.phase === "serve")
    return hasHands ? "Strike the ball with your free hand, or press F to serve" : "Press F to serve";
  if (match.server === body && match.phase === "handover")
    return `You serve next for ${team.name}, once you have the ball`;
  const spot = match.phase === "rally" && world.ball && comingDown(world.ball);
  if (spot && spot[1] > 0 === (team === match.near)) {
    const gap = ({ at }: { at: Spot }) => Math.hypot(at[0] - spot[0], at[1] - spot[1]);
    const able = world.inhabitants.filter(
      (each) => team.players.includes(each.body) && each.body !== match.toucher,
    );
    if (able.toSorted((a, b) => gap(a) - gap(b))[0]?.body === body)
      return `The ball is coming to you: ${hasHands ? "use your hands" : "press F"}`;
  }
  return `You play for ${team.name}`;
}

/** Where a free ball next falls to be played, if it is that high. */
function comingDown({ at: [x, y, z], velocity: [across, up, along], holder }: Ball): Spot | null {
  const seconds = (up + Math.sqrt(up * up + 2 * GRAVITY * (y - PLAYED_AT))) / GRAVITY;
  return !holder && seconds >= 0 ? [x + across * seconds, z + along * seconds] : null;
}
