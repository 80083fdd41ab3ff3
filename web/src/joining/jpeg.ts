import type { CameraFrame } from "./frames";

const LONGEST_SIDE = 960;
const QUALITY = 0.8;

/** It keeps clear of the graphics card, where a picture would queue behind the stage's drawing. */
export class JpegEncoder {
  private readonly whole = canvasInMemory();
  private readonly shrunk = canvasInMemory();

  /** A character for each byte. */
  async encode({ image, width, height }: CameraFrame): Promise<string> {
    const source = image instanceof HTMLVideoElement ? image : await this.unpack(image).catch(() => image);
    const { canvas } = this.shrunk;
    const scale = Math.min(1, LONGEST_SIDE / Math.max(width, height));
    canvas.width = Math.round(width * scale);
    canvas.height = Math.round(height * scale);
    this.shrunk.drawImage(source, 0, 0, canvas.width, canvas.height);
    // `toBlob` waits for an idle moment, which a page that draws all the time seldom has.
    const address = canvas.toDataURL("image/jpeg", QUALITY);
    return atob(address.slice(address.indexOf(",") + 1));
  }

  private async unpack(frame: VideoFrame): Promise<CanvasImageSource> {
    const { width, height } = frame.visibleRect ?? new DOMRect();
    const pixels = new ImageData(width, height);
    const planes = await frame.copyTo(pixels.data, { format: "RGBA" });
    // An older browser ignores the format, and only drawing applies a phone's rotation.
    if (planes.length !== 1 || (frame as { rotation?: number }).rotation) return frame;
    Object.assign(this.whole.canvas, { width, height });
    this.whole.putImageData(pixels, 0, 0);
    return this.whole.canvas;
  }
}

function canvasInMemory(): CanvasRenderingContext2D {
  const context = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("This browser cannot draw pictures");
  return context;
}
