import { watchFrames } from "./frames";
import { PictureSender } from "./sender";

const BUSY = "The camera is busy. Close the other program that uses it, and try again.";
const MISSING = "No camera was found. Plug one in, and try again.";
const REFUSALS: Record<string, string> = {
  NotAllowedError: "The camera was refused. Allow it beside the address bar, and try again.",
  NotReadableError: BUSY,
  AbortError: BUSY,
  NotFoundError: MISSING,
  OverconstrainedError: MISSING,
};

/** This browser's camera, shown in a video element and sent to the run. */
export class Camera {
  state: "off" | "opening" | "on" = "off";
  /** Why it is off, if the user did not turn it off. */
  problem = "";
  devices: MediaDeviceInfo[] = [];
  deviceId = "";
  private track: MediaStreamTrack | null = null;
  private sender: PictureSender | null = null;
  private attempts = 0;

  constructor(private readonly video: HTMLVideoElement) {
    navigator.mediaDevices?.addEventListener("devicechange", () => this.listDevices());
  }

  async open(deviceId?: string): Promise<void> {
    this.close();
    this.state = "opening";
    const attempt = this.attempts;
    try {
      const wishes = { width: 1280, height: 720, frameRate: 30 };
      const stream = await navigator.mediaDevices.getUserMedia({
        video: deviceId ? { ...wishes, deviceId: { exact: deviceId } } : wishes,
      });
      if (attempt === this.attempts) this.use(stream);
      else for (const track of stream.getTracks()) track.stop();
    } catch (error) {
      const { name, message } = error as Error;
      if (attempt === this.attempts) this.close(REFUSALS[name] ?? `The camera did not start: ${message}.`);
    }
    // Browsers name their cameras only once one has been allowed.
    await this.listDevices();
  }

  close(problem = ""): void {
    this.attempts++;
    this.track?.stop();
    this.sender?.close();
    this.track = this.sender = this.video.srcObject = null;
    this.state = "off";
    this.problem = problem;
  }

  private use(stream: MediaStream): void {
    const [track] = stream.getVideoTracks();
    if (!track) throw new DOMException("", "NotFoundError");
    const sender = new PictureSender((problem) => this.close(problem));
    track.onended = () => this.close("The camera was unplugged or turned off. Plug it in, and try again.");
    watchFrames(track, this.video, (frame) => sender.offer(frame));
    [this.track, this.sender, this.video.srcObject] = [track, sender, stream];
    this.deviceId = track.getSettings().deviceId ?? "";
    this.state = "on";
  }

  private async listDevices(): Promise<void> {
    const devices = (await navigator.mediaDevices?.enumerateDevices()) ?? [];
    this.devices = devices.filter(({ kind, deviceId }) => kind === "videoinput" && deviceId);
  }
}
