import { MathUtils } from "three";
import { easing } from "../maths";
import { find } from "../overlay/dom";
import type { Lens, Point, WorldUpdate } from "../world/protocol";
import type { WorldView } from "../world/view";
import { Keys } from "./keys";
import { Mouse } from "./mouse";
import type { Motion, Send } from "./protocol";

const HELD_SECONDS = 1 / 15;
const IDLE_SECONDS = 0.4;
/** The time constant with which the view swings ahead again while one walks. */
const LOOK_AHEAD = 0.6;

/** How the page looks at the world, and walks its avatar by keys and mouse. */
export class Steering {
  readonly lens: Lens = { kind: "overview", body: null, yaw: 0, pitch: 0, zoom: 1 };
  private readonly lenses = find("#lenses");
  private readonly sight = find("#sight");
  private readonly keys = new Keys(() => this.report());
  private readonly mouse = new Mouse(find("#view"), this.lens, (x, y) => this.goTo(x, y));
  private quietTicks = 0;
  private wasHeld = false;

  constructor(
    private readonly view: WorldView | null,
    private readonly send: Send,
  ) {
    for (const button of this.lenses.querySelectorAll("button")) {
      button.onclick = () => this.lookFrom(button.name as Lens["kind"]);
    }
    // Not by frames, which are too slow without a graphics card.
    setInterval(() => this.tick(), 1000 * HELD_SECONDS);
    addEventListener("visibilitychange", () => this.report());
  }

  /** `body` is null for a spectator. */
  follow(world: WorldUpdate | undefined, body: string | null): void {
    this.mouse.mayLook = Boolean(world);
    this.keys.isOnCourt = Boolean(world?.match);
    this.keys.isEnabled = this.mouse.maySteer = Boolean(body);
    this.lenses.hidden = !body;
    this.sight.hidden = !(world?.lecture && this.lens.kind === "first");
    if (body === this.lens.body) return;
    this.lens.body = body;
    // A speaker's gaze is where their camera points.
    this.lookFrom(body ? (world?.lecture ? "first" : "third") : "overview");
    this.report();
  }

  animate(step: number): void {
    if (this.lens.kind !== "overview" && this.motion[0] > 0 && !this.mouse.isLooking) {
      this.lens.yaw *= 1 - easing(step, LOOK_AHEAD);
    }
  }

  private get motion(): Motion {
    const all = [...this.keys.motions, this.mouse.motion];
    const total = (axis: 0 | 1 | 2) => all.reduce((sum, each) => sum + each[axis], 0);
    return [total(0), total(1), total(2)].map((each) => MathUtils.clamp(each, -1, 1)) as Motion;
  }

  private lookFrom(kind: Lens["kind"]): void {
    Object.assign(this.lens, { kind, yaw: 0, pitch: 0, zoom: 1 });
    for (const button of this.lenses.querySelectorAll("button"))
      button.ariaPressed = String(button.name === kind);
  }

  private goTo(clientX: number, clientY: number): void {
    if (!this.lens.body) return;
    const seat = this.view?.seatAt(clientX, clientY);
    const spot = this.view?.floorAt(clientX, clientY);
    if (seat) this.send({ errand: "sit", seat });
    else if (spot) this.send({ errand: "go", spot });
  }

  private tick(): void {
    const isDue = ++this.quietTicks * HELD_SECONDS >= IDLE_SECONDS;
    if (isDue || this.wasHeld || this.motion.some(Boolean)) this.report();
  }

  private report(): void {
    const { motion } = this;
    [this.quietTicks, this.wasHeld] = [0, motion.some(Boolean)];
    if (!this.lens.body) return;
    // Rounding keeps a unit vector's parts from exceeding 1.
    const looking = (this.view?.direction ?? [0, 0, 0]).map((part) => Math.round(part * 1000) / 1000);
    this.send({ drive: motion, looking: looking as Point, hidden: document.hidden });
  }
}
