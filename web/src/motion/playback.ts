import { MathUtils } from "three";
import { blendPoses, type Pose } from "./pose";

const KEPT_POSES = 8;
/** Seconds. A longer gap is a pause in the stream, and says nothing about its rate. */
const LONGEST_INTERVAL = 0.25;
const LEARNING_RATE = 0.1;

/** Plays poses that come at any rate, about one interval late, so that there are two to blend between. */
export class Playback {
  private poses: { time: number; pose: Pose }[] = [];
  private interval = 0;
  /** From a pose's own time to its arrival: the travel time plus the difference between the clocks. */
  private lag = 0;

  add(time: number, pose: Pose, now: number): void {
    const interval = time - (this.poses.at(-1)?.time ?? -Infinity);
    if (interval > 0 && interval < LONGEST_INTERVAL) {
      this.interval += (interval - this.interval) * LEARNING_RATE;
      this.lag += (now - time - this.lag) * LEARNING_RATE;
    } else {
      this.poses = [];
      this.lag = now - time;
    }
    this.poses = [...this.poses.slice(1 - KEPT_POSES), { time, pose }];
  }

  /** The time of the pose that `at` gives. */
  moment(now: number): number | undefined {
    const [first, last] = [this.poses[0], this.poses.at(-1)];
    return first && last && MathUtils.clamp(now - this.lag - this.interval, first.time, last.time);
  }

  at(now: number): Pose | undefined {
    const time = now - this.lag - this.interval;
    const before = this.poses.findLast((each) => each.time <= time);
    const after = this.poses.find((each) => each.time > time);
    if (!before || !after) return (before ?? after)?.pose;
    return blendPoses(before.pose, after.pose, (time - before.time) / (after.time - before.time));
  }
}
