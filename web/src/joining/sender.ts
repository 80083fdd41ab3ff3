import { socketAddress } from "../link";
import type { CameraFrame } from "./frames";

const LONGEST_SIDE = 960;
const QUALITY = 0.8;
const CAMERA_TAKEN = 4000;

/** Sends pictures to the stage's server. One is under way at most, so that delay cannot build. */
export class PictureSender {
  private readonly socket = new WebSocket(socketAddress("camera"));
  private readonly canvas = document.createElement("canvas");
  private isAwaited = false;

  constructor(onEnd: (isTaken: boolean) => void) {
    this.socket.onopen = this.socket.onmessage = () => {
      this.isAwaited = true;
    };
    this.socket.onclose = ({ code }) => onEnd(code === CAMERA_TAKEN);
  }

  offer(frame: CameraFrame): void {
    if (!this.isAwaited || this.socket.readyState !== WebSocket.OPEN) return;
    const jpeg = this.encode(frame);
    const message = new Uint8Array(8 + jpeg.length);
    new DataView(message.buffer).setFloat64(0, frame.time, true);
    for (let index = 0; index < jpeg.length; index++) message[8 + index] = jpeg.charCodeAt(index);
    this.socket.send(message);
    this.isAwaited = false;
  }

  close(): void {
    this.socket.onclose = null;
    this.socket.close();
  }

  /** A character for each byte. */
  private encode({ image, width, height }: CameraFrame): string {
    const { canvas } = this;
    const scale = Math.min(1, LONGEST_SIDE / Math.max(width, height));
    canvas.width = Math.round(width * scale);
    canvas.height = Math.round(height * scale);
    canvas
      .getContext("2d", { willReadFrequently: true })
      ?.drawImage(image, 0, 0, canvas.width, canvas.height);
    // `toBlob` waits for an idle moment, which a page that draws all the time seldom has.
    const address = canvas.toDataURL("image/jpeg", QUALITY);
    return atob(address.slice(address.indexOf(",") + 1));
  }
}
