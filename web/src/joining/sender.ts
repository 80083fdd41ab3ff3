import { socketAddress } from "../link";
import { deviceRoute } from "../visit/secret";
import type { CameraFrame } from "./frames";
import { JpegEncoder } from "./jpeg";

/** By the code with which the connection closes. */
const ENDINGS: Record<number, string> = {
  1006: "The connection to the run broke, so the camera is off. Turn it on again.",
  4000: "Somebody has joined from another page. Try again when they have left.",
};

/** Sends pictures to the stage's server. One is under way at most, so that delay cannot build. */
export class PictureSender {
  private readonly socket = new WebSocket(socketAddress(deviceRoute("camera")));
  private readonly encoder = new JpegEncoder();
  private isAwaited = false;

  constructor(onEnd: (problem: string) => void) {
    this.socket.onopen = this.socket.onmessage = () => {
      this.isAwaited = true;
    };
    this.socket.onclose = ({ code }) => onEnd(ENDINGS[code] ?? "");
  }

  async offer(frame: CameraFrame): Promise<void> {
    if (!this.isAwaited) return;
    this.isAwaited = false;
    const jpeg = await this.encoder.encode(frame);
    const message = new Uint8Array(8 + jpeg.length);
    new DataView(message.buffer).setFloat64(0, frame.time, true);
    for (let index = 0; index < jpeg.length; index++) message[8 + index] = jpeg.charCodeAt(index);
    if (this.socket.readyState === WebSocket.OPEN) this.socket.send(message);
  }

  close(): void {
    this.socket.onclose = null;
    this.socket.close();
  }
}
