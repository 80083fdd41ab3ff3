import { SoundSender } from "./sender";

const RATE = 16_000;
const STAMP_BYTES = 8;
/** Decibels below full scale at which the level is 0. */
const QUIET = 60;
/** The most that the level sinks with one chunk, so that a glance at it misses no syllable. */
const FALL = 0.04;

const BUSY = "The microphone is busy. Close the other program that uses it, and try again.";
const REFUSALS: Record<string, string> = {
  NotAllowedError: "The microphone was refused. Allow it beside the address bar and try again, or type.",
  NotReadableError: BUSY,
  AbortError: BUSY,
  NotFoundError: "No microphone was found. Plug one in and try again, or type.",
};

/** This browser's microphone, sent to the run and never to the loudspeakers. */
export class Microphone {
  /** Why it is off, if the user did not turn it off. */
  problem = "";
  /** From 0 to 1. */
  level = 0;
  isHeld = false;
  private context: AudioContext | null = null;
  private stream: MediaStream | null = null;
  private sender: SoundSender | null = null;

  get state(): "off" | "opening" | "on" {
    if (!this.context) return "off";
    return this.sender?.isAccepted ? "on" : "opening";
  }

  async open(): Promise<void> {
    this.close();
    const context = new AudioContext({ sampleRate: RATE });
    this.context = context;
    try {
      await context.audioWorklet.addModule("chunker.js");
      if (context !== this.context) return;
      const stream = await navigator.mediaDevices.getUserMedia({ audio: { echoCancellation: true } });
      if (context === this.context) this.use(context, stream);
      else stop(stream);
    } catch (error) {
      const { name, message } = error as Error;
      if (context === this.context) this.close(REFUSALS[name] ?? `The microphone did not start: ${message}.`);
    }
  }

  /** The server releases a held button by itself. */
  close(problem = ""): void {
    stop(this.stream);
    this.sender?.close();
    this.context?.close();
    this.context = this.stream = this.sender = null;
    [this.problem, this.level, this.isHeld] = [problem, 0, false];
  }

  hold(isHeld: boolean): void {
    if (this.state !== "on" || isHeld === this.isHeld) return;
    this.isHeld = isHeld;
    this.sender?.send(isHeld ? "talk.press" : "talk.release");
  }

  /** While it is muted, silence is sent. */
  mute(isMuted: boolean): void {
    for (const track of this.stream?.getTracks() ?? []) track.enabled = !isMuted;
  }

  private use(context: AudioContext, stream: MediaStream): void {
    this.stream = stream;
    const chunker = new AudioWorkletNode(context, "chunker", {
      numberOfOutputs: 0,
      channelCount: 1,
      channelCountMode: "explicit",
    });
    context.createMediaStreamSource(stream).connect(chunker);
    this.sender = new SoundSender((problem) => this.close(problem));
    chunker.port.onmessage = ({ data }: MessageEvent<ArrayBuffer>) => {
      if (context !== this.context) return;
      this.level = Math.max(this.level - FALL, loudness(new Int16Array(data, STAMP_BYTES)));
      this.sender?.send(data);
    };
    for (const track of stream.getTracks()) {
      track.onended = () => this.close("The microphone was unplugged. Plug it in, and try again.");
    }
  }
}

function stop(stream: MediaStream | null): void {
  for (const track of stream?.getTracks() ?? []) track.stop();
}

function loudness(samples: Int16Array): number {
  const power = samples.reduce((sum, sample) => sum + (sample / 32768) ** 2, 0) / samples.length;
  return Math.max(0, 1 + (10 * Math.log10(power)) / QUIET);
}
