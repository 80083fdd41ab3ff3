import { MathUtils, Vector3 } from "three";
import type { Send } from "../visit/protocol";
import type { Inhabitant } from "../world/protocol";
import { onFloor } from "./barriers";
import type { Rig } from "./rig";

/** Metres that a led avatar goes before its viewer is brought after it: on its way, and once it has halted. */
const STRIDE = { walking: 1.5, halted: 0.3 };
const HALT_SECONDS = 0.6;
/** Metres that somebody who is led or seated may stray, before they count as going their own way. */
const LEASH = 1;
/** An avatar that stays so far from its viewer for so long cannot get there. */
const STRANDED = { metres: 2, seconds: 4 };
const SEATED_EYES = 1.2;
const REPEAT_SECONDS = 1;

/**
 * An avatar goes where its viewer does, unless it sits or follows a guide. Then the world moves it, and this
 * takes the viewer along.
 */
export class Carrier {
  private last: Inhabitant | undefined;
  /** Where the viewer was last brought, or last had their avatar with them. */
  private mooring = new Vector3();
  private movedAt = 0;
  private togetherAt = 0;
  private brokeAt = -Infinity;

  constructor(
    private readonly rig: Rig,
    private readonly send: Send,
  ) {}

  follow(own: Inhabitant, goesAlone: boolean, now: number): void {
    const { rig, last } = this;
    const at = onFloor(own.at);
    this.last = own;
    if (!last || at.distanceTo(onFloor(last.at)) > 0.005) this.movedAt = now;
    if (!last || at.distanceTo(rig.spot) < STRANDED.metres) this.togetherAt = now;

    if (own.body !== last?.body || (own.seated && !last.seated)) {
      this.bring(own, MathUtils.degToRad(own.facing));
    } else if (last.seated && !own.seated) {
      rig.carry(rig.spot, rig.heading);
    } else if (!(own.following || own.seated)) {
      this.mooring = rig.spot;
      if (now - this.togetherAt > STRANDED.seconds) this.bring(own, rig.heading);
    } else if (now - this.brokeAt > REPEAT_SECONDS) {
      const stride = now - this.movedAt > HALT_SECONDS ? STRIDE.halted : STRIDE.walking;
      if (goesAlone || rig.spot.distanceTo(this.mooring) > LEASH) {
        this.brokeAt = now;
        this.send({ errand: own.seated ? "stand" : "halt" });
      } else if (at.distanceTo(this.mooring) > stride) this.bring(own, rig.heading);
    }
  }

  private bring({ at, seated }: Inhabitant, heading: number): void {
    this.mooring = onFloor(at);
    this.rig.carry(this.mooring, heading, seated ? SEATED_EYES : Infinity);
  }
}
