import { MathUtils } from "three";
import type { Listener, Seat } from "../../world/protocol";

/** A listener as the speaker sees them, in metres from any origin. */
export interface Sitter extends Listener {
  right: number;
  back: number;
}

/** The speaker is taken to face the way that the seats face, reversed. */
export function seating(listeners: Listener[], seats: Seat[]): Sitter[] {
  const taken = seats.flatMap((seat) =>
    listeners.filter((each) => each.seat === seat.name).map((listener) => ({ seat, listener })),
  );
  const facings = taken.map(({ seat }) => MathUtils.degToRad(seat.facing));
  const facing = Math.atan2(sum(facings.map(Math.sin)), sum(facings.map(Math.cos)));
  const [sin, cos] = [Math.sin(facing), Math.cos(facing)];
  // In whole centimetres, so that a row is level.
  const rounded = (metres: number) => Math.round(100 * metres) / 100;
  return taken.map(({ seat, listener }) => {
    const [x, z] = seat.at;
    return { ...listener, right: rounded(x * cos - z * sin), back: rounded(-x * sin - z * cos) };
  });
}

/** The share of all eye contact that the left or front half had. A row in the middle is split between the halves. */
export function nearHalfShare(sitters: Sitter[], axis: "right" | "back"): number {
  const count = (test: (place: number) => boolean) => sitters.filter((each) => test(each[axis])).length;
  const inHalf = (own: number) =>
    MathUtils.clamp(
      (sitters.length / 2 - count((place) => place < own)) / count((place) => place === own),
      0,
      1,
    );
  const seconds = sum(sitters.map((each) => each.eyeContact * inHalf(each[axis])));
  return seconds / sum(sitters.map((each) => each.eyeContact));
}

export function isNeglected({ looks, eyeContact }: Listener): boolean {
  return !(looks || eyeContact);
}

function sum(values: number[]): number {
  return values.reduce((total, each) => total + each, 0);
}
