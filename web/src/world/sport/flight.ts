import { MathUtils, Vector3 } from "three";
import type { Ball } from "../protocol";

/** As in `kinesync.world.flight`. */
export const RADIUS = 0.105;
const GRAVITY = 9.81;
const KEPT = 12;
/** Seconds. A moment further than this from the newest report is not on the same clock. */
const FURTHEST = 1;

/** The ball at any moment between the last few reports of it. */
export class Flight {
  private reports: Ball[] = [];

  add(ball: Ball): void {
    const earlier = this.reports.filter(({ time }) => time < ball.time && time > ball.time - FURTHEST);
    this.reports = [...earlier.slice(1 - KEPT), ball];
  }

  /** Beyond the reports it waits, as a pose does. */
  at(time: number): Ball | undefined {
    const newest = this.reports.at(-1);
    if (!newest || Math.abs(time - newest.time) > FURTHEST) return newest;
    const before = this.reports.findLast((each) => each.time <= time);
    const after = this.reports.find((each) => each.time > time);
    return before && after ? between(before, after, time) : (before ?? after);
  }
}

/** Where a free ball's middle will be when it meets the floor, and in how many seconds. */
export function landing(ball: Ball): { at: Vector3; seconds: number } {
  const [height, rise] = [Math.max(ball.at[1] - RADIUS, 0), ball.velocity[1]];
  const seconds = (rise + Math.sqrt(rise ** 2 + 2 * GRAVITY * height)) / GRAVITY;
  return { at: flown(ball, ball.time + seconds).at, seconds };
}

/**
 * A touch between two reports is a corner, which blending would cut. So the earlier flight runs on, and the
 * later one back, to the moment at which they are closest. What gap is left there is spread over the interval.
 */
function between(before: Ball, after: Ball, time: number): Ball {
  const [start, traced] = [flown(before, before.time), flown(after, before.time)];
  const closing = start.velocity.sub(traced.velocity);
  const untilClosest = traced.at.sub(start.at).dot(closing) / (closing.lengthSq() || 1);
  const corner = MathUtils.clamp(before.time + untilClosest, before.time, after.time);
  const gap = flown(after, corner).at.sub(flown(before, corner).at);
  const share = MathUtils.inverseLerp(before.time, after.time, time);
  const report = time < corner ? before : after;
  const { at, velocity } = flown(report, time);
  at.addScaledVector(gap, report === before ? share : share - 1).setY(Math.max(at.y, RADIUS));
  return { time, at: at.toArray(), velocity: velocity.toArray(), holder: report.holder };
}

function flown(ball: Ball, time: number): { at: Vector3; velocity: Vector3 } {
  const seconds = time - ball.time;
  const [at, velocity] = [new Vector3(...ball.at), new Vector3(...ball.velocity)];
  const gained = ball.holder ? 0 : GRAVITY * seconds;
  at.addScaledVector(velocity, seconds).y -= (gained * seconds) / 2;
  velocity.y -= gained;
  return { at, velocity };
}
