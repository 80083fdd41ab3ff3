import type { Action, PlaybackUpdate } from "../protocol";
import { fillOptions, find, onKeys, write } from "./dom";

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8, 16];
const FRAME = 1 / 30;

/** A recording's play button, scrub bar and speed. The server keeps the position, for all pages alike. */
export class Transport {
  private readonly bar = find("#transport");
  private readonly button = find("button", this.bar);
  private readonly slider = find<HTMLInputElement>("input", this.bar);
  private readonly speeds = find<HTMLSelectElement>("select", this.bar);
  private state: PlaybackUpdate | undefined;
  /** While the slider is held: whether to play on afterwards. */
  private held: { wasPlaying: boolean } | null = null;

  constructor(private readonly send: (action: Action) => void) {
    this.button.onclick = () => this.toggle();
    this.speeds.onchange = () => send({ speed: Number(this.speeds.value) });
    this.slider.oninput = () => send({ seek: this.slider.valueAsNumber });
    this.slider.onpointerdown = () => {
      this.held = { wasPlaying: this.state?.playing ?? false };
      send({ playing: false });
    };
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => this.release());
  }

  show(state: PlaybackUpdate | undefined): void {
    this.state = state;
    this.bar.hidden = !state;
    if (!state) return;
    if (!this.slider.max) this.listenToKeys();
    const { position, duration, playing, speed, problem } = state;
    this.slider.max = String(duration);
    if (!this.held) this.slider.valueAsNumber = position;
    this.slider.ariaValueText = clockTime(position, duration);
    write(this.button, playing || this.held?.wasPlaying ? "Pause" : "Play");
    write(find(".position", this.bar), clockTime(position, duration));
    write(find(".duration", this.bar), clockTime(duration, duration));
    write(find(".problem", this.bar), problem);
    const speeds = [...new Set([...SPEEDS, speed])].sort((a, b) => a - b);
    fillOptions(
      this.speeds,
      speeds.map((each) => [String(each), `${each}×`]),
      String(speed),
    );
  }

  private listenToKeys(): void {
    const send = (action: Action) => this.state && this.send(action);
    const step = (skip: number) => {
      send({ playing: false });
      send({ skip });
    };
    const faster = () => send({ speed: SPEEDS.find((each) => each > this.speed) ?? this.speed });
    onKeys({
      " ": () => this.toggle(),
      ArrowLeft: ({ shiftKey }) => send({ skip: shiftKey ? -60 : -5 }),
      ArrowRight: ({ shiftKey }) => send({ skip: shiftKey ? 60 : 5 }),
      ",": () => step(-FRAME),
      ".": () => step(FRAME),
      Home: () => send({ seek: 0 }),
      End: () => send({ seek: this.state?.duration ?? 0 }),
      "+": faster,
      "=": faster,
      "-": () => send({ speed: SPEEDS.findLast((each) => each < this.speed) ?? this.speed }),
    });
  }

  private get speed(): number {
    return this.state?.speed ?? 1;
  }

  private toggle(): void {
    if (!this.state) return;
    this.state.playing = !this.state.playing; // A second press may come before the next update.
    this.send({ playing: this.state.playing });
  }

  private release(): void {
    // At the end, playing would start over.
    const isAtEnd = this.slider.valueAsNumber > Number(this.slider.max) - FRAME;
    if (this.held?.wasPlaying && !isAtEnd) this.send({ playing: true });
    this.held = null;
  }
}

/** As in 2:07.5, with hours if the recording has them. */
function clockTime(seconds: number, duration: number): string {
  const tenths = Math.round(10 * seconds);
  const minutes = Math.floor(tenths / 600);
  const rest = ((tenths % 600) / 10).toFixed(1).padStart(4, "0");
  if (duration < 3600) return `${minutes}:${rest}`;
  return `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, "0")}:${rest}`;
}
