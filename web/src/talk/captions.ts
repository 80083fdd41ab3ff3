import { find } from "../overlay/dom";
import type { Line, TalkUpdate } from "../protocol";
import { type Naming, Transcript } from "./transcript";

/** Seconds for which a line stays after it is spoken, or at least as long as it takes to read. */
const LINGER = 2.5;
const CHARACTERS_A_SECOND = 14;
const LONGEST_STAY = 12;
const MOST_LINES = 2;

/** What is being said, over the picture. */
export class Captions {
  shown: Line[] = [];
  private readonly box = find("#captions");
  private readonly transcript = new Transcript(find("[role=log]", this.box));
  /** By each line's id. Null until the first lines have come, which are old news. */
  private stays: Map<number, { text: string; until: number }> | null = null;

  clear(): void {
    this.stays = null;
  }

  show(talk: TalkUpdate | null, now: number, naming: Naming): void {
    const lines = talk?.lines ?? [];
    const speaking = talk?.turns.filter(({ state }) => state === "speaking") ?? [];
    const beingSaid = speaking.map(({ body }) => lines.findLast((line) => line.body === body));
    const stays = lines.map((line) => {
      const until = this.until(line, now, beingSaid.includes(line));
      return [line.id, { text: line.text, until }] as const;
    });
    this.stays = talk ? new Map(stays) : this.stays;
    this.shown = lines.filter(({ id }) => (this.stays?.get(id)?.until ?? now) > now).slice(-MOST_LINES);
    this.transcript.show(this.shown, naming);
  }

  private until({ id, text }: Line, now: number, isBeingSaid: boolean): number {
    if (!this.stays) return isBeingSaid ? now + LINGER : now;
    const earlier = this.stays.get(id);
    if (earlier?.text === text) {
      // A speaker's turn begins before its line, and must not bring back the one before.
      return isBeingSaid && earlier.until > now ? Math.max(earlier.until, now + LINGER) : earlier.until;
    }
    const unread = text.length - (earlier?.text.length ?? 0);
    return now + Math.min(LONGEST_STAY, Math.max(LINGER, unread / CHARACTERS_A_SECOND));
  }
}
