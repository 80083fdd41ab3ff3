/** Pitches in hertz, played one after another. */
const TUNES = {
  tick: [660],
  go: [880, 1320],
  counted: [990],
  done: [660, 880, 1320],
  failed: [330, 247],
} as const;

const NOTE_SECONDS = 0.14;

/** Sounds for somebody who is not looking at the screen. */
export class Chime {
  private context: AudioContext | null = null;

  /** Call it during a click, since a browser plays nothing before one. */
  allow(): void {
    this.context ??= new AudioContext();
  }

  play(tune: keyof typeof TUNES): void {
    const { context } = this;
    if (!context) return;
    TUNES[tune].forEach((frequency, index) => {
      const start = context.currentTime + index * NOTE_SECONDS;
      const end = start + 2 * NOTE_SECONDS;
      const tone = new OscillatorNode(context, { frequency });
      const volume = new GainNode(context, { gain: 0 });
      volume.gain.setValueAtTime(0, start).linearRampToValueAtTime(0.3, start + 0.01);
      volume.gain.exponentialRampToValueAtTime(0.001, end);
      tone.connect(volume).connect(context.destination);
      tone.start(start);
      tone.stop(end);
    });
  }
}
