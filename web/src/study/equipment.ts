import type { Camera } from "../joining/camera";
import { find, write } from "../overlay/dom";
import type { Microphone } from "../talk/microphone";
import type { Device } from "./protocol";

/** The participant's camera and microphone. Once turned on, they stay on for the visit. */
export class Equipment {
  private readonly wanted = new Set<Device>();
  private needed: Device[] = [];
  private isInUse = false;

  constructor(
    private readonly box: HTMLElement,
    private readonly devices: { camera: Camera; microphone: Microphone },
  ) {
    find(".preview", box).append(find("#camera"));
    for (const device of ["camera", "microphone"] as const) {
      find(`.${device} button`, box).onclick = () => {
        this.wanted.add(device);
        devices[device].open();
      };
    }
  }

  get isReady(): boolean {
    return this.needed.every((device) => this.devices[device].state === "on");
  }

  /** Whether one that was turned on has failed since. */
  get hasFailed(): boolean {
    return [...this.wanted].some((device) => this.devices[device].problem);
  }

  /** They are off while no visit is going on, and come back by themselves with an interrupted one. */
  follow(needed: Device[], isInUse: boolean): void {
    this.needed = needed;
    if (isInUse === this.isInUse) return;
    this.isInUse = isInUse;
    const { camera, microphone } = this.devices;
    if (isInUse && this.wanted.has("camera")) camera.open(camera.deviceId);
    if (isInUse && this.wanted.has("microphone")) microphone.open();
    if (!isInUse) for (const device of [camera, microphone]) device.close();
  }

  /** Each participant turns them on for themselves. */
  forget(): void {
    this.follow(this.needed, false);
    this.wanted.clear();
  }

  show(): void {
    const { box, devices } = this;
    for (const device of ["camera", "microphone"] as const) {
      const [part, { state }] = [find(`.${device}`, box), devices[device]];
      part.hidden = !this.needed.includes(device);
      part.dataset.state = state;
      find("button", part).hidden = state !== "off";
    }
    find<HTMLMeterElement>("meter", box).value = devices.microphone.level;
    write(find(".microphone .problem", box), devices.microphone.problem);
  }
}
