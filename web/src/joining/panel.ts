import { fillOptions, find, write } from "../overlay/dom";
import type { CameraUpdate } from "../protocol";
import type { You } from "../visit/protocol";
import { Camera } from "./camera";
import { drawJoints, guidance, LOW_RATE } from "./guide";

const OVERLAY_WIDTH = 480;

/** The Join button, and the camera's preview with its state. */
export class JoinPanel {
  private readonly button = find<HTMLButtonElement>("#join");
  private readonly dockButton = find("#dock [name=camera]");
  private readonly box = find("#camera");
  private readonly video = find<HTMLVideoElement>("video", this.box);
  private readonly joints = find<HTMLCanvasElement>("canvas", this.box);
  private readonly choice = find<HTMLSelectElement>("select", this.box);
  readonly camera = new Camera(this.video);

  constructor() {
    const toggle = () => (this.camera.state === "off" ? this.camera.open() : this.camera.close());
    this.button.onclick = this.dockButton.onclick = toggle;
    this.choice.onchange = () => this.camera.open(this.choice.value);
    this.video.onresize = () => {
      this.joints.width = OVERLAY_WIDTH;
      this.joints.height = (OVERLAY_WIDTH * this.video.videoHeight) / this.video.videoWidth;
    };
  }

  get isOn(): boolean {
    return this.camera.state === "on";
  }

  /** `status` is null if the wiring has no module for this camera, and `you` outside a world. */
  show(status: CameraUpdate | null, you: You | null): void {
    const { camera, box, isOn } = this;
    this.button.hidden = !status && camera.state === "off";
    this.dockButton.hidden = this.button.hidden || Boolean(you?.hasTracker);
    this.dockButton.ariaPressed = String(camera.state !== "off");
    this.button.classList.toggle("primary", camera.state === "off");
    write(this.button, camera.state === "off" ? "Join with your camera" : "Leave");
    box.hidden = camera.state === "off" && !camera.problem;
    find(".picture", box).hidden = !isOn;
    write(find(".problem", box), camera.problem || (isOn ? (status?.problem ?? "") : ""));
    write(find(".state", box), this.describe(status));
    const isSlow = isOn && status !== null && status.rate > 0 && status.rate < LOW_RATE;
    find(".slow", box).hidden = !isSlow;
    const route = you?.replicant
      ? "Everybody who has this world open sees your live picture. It is not stored."
      : `Pictures go only to ${location.hostname}, the machine that serves this page, and are not stored.`;
    write(find("small", box), route);
    this.choice.hidden = camera.devices.length === 0;
    const names = camera.devices.map(
      ({ deviceId, label }, n) => [deviceId, label || `Camera ${n + 1}`] as const,
    );
    fillOptions(this.choice, names, camera.deviceId);
  }

  follow(status: CameraUpdate | null): void {
    if (this.isOn) drawJoints(this.joints, status?.points ?? [], guidance(status) ? "#ffd257" : "#2fd0c5");
  }

  private describe(status: CameraUpdate | null): string {
    if (this.camera.state === "opening") return "Waiting for the camera. Allow it if the browser asks.";
    if (!this.isOn || status?.problem) return "";
    if (!status?.rate) return status?.preparing || "Starting to track";
    const isWhole = status.points.length > 0 && !status.advice;
    const seen = status.upperBody ? ", upper body" : isWhole ? ", whole body" : "";
    const rate = Math.round(status.rate);
    return `${rate} ${rate === 1 ? "frame" : "frames"} a second${seen}`;
  }
}
