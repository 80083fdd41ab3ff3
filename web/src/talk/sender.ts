import { socketAddress } from "../link";
import { deviceRoute } from "../visit/secret";

/** By the code with which the connection closes. */
const ENDINGS: Record<number, string> = {
  1006: "The connection to the run broke, so the microphone is off. Turn it on again.",
  4000: "Somebody is talking from another page. Try again when their microphone is off.",
};
/** About five seconds of sound. */
const MOST_WAITING = { chunks: 160, bytes: 160_000 };

/** Sends a microphone's chunks and the talk button's changes to the stage's server, in order. */
export class SoundSender {
  /** Whether the server has given it the place. */
  isAccepted = false;
  private readonly socket = new WebSocket(socketAddress(deviceRoute("microphone")));
  private early: (ArrayBuffer | string)[] = [];

  constructor(private readonly onEnd: (problem: string) => void) {
    this.socket.onopen = () => {
      for (const frame of this.early.splice(0)) this.socket.send(frame);
    };
    this.socket.onmessage = () => {
      this.isAccepted = true;
    };
    this.socket.onclose = ({ code }) => onEnd(ENDINGS[code] ?? "");
  }

  send(frame: ArrayBuffer | "talk.press" | "talk.release"): void {
    const { socket, early } = this;
    if (socket.bufferedAmount > MOST_WAITING.bytes || early.length > MOST_WAITING.chunks) {
      this.onEnd("The connection to the run is too slow, so the microphone is off. Turn it on again.");
    } else if (socket.readyState === WebSocket.CONNECTING) early.push(frame);
    else if (socket.readyState === WebSocket.OPEN) socket.send(frame);
  }

  close(): void {
    this.socket.onclose = null;
    this.socket.close();
  }
}
