import type { Camera } from "../joining/camera";
import { find, write } from "../overlay/dom";
import type { Microphone } from "../talk/microphone";
import type { Device, Devices } from "./protocol";

const DEVICES = ["camera", "microphone"] as const;

/** The participant's camera and microphone. Once turned on, they stay on for the visit. */
export class Equipment {
  private readonly wanted = new Set<Device>();
  private needed: Devices = {};
  private isInUse = false;

  constructor(
    private readonly box: HTMLElement,
    private readonly devices: { camera: Camera; microphone: Microphone },
  ) {
    find(".preview", box).append(find("#camera"));
    for (const device of DEVICES) {
      find(`.${device} button`, box).onclick = () => {
        this.wanted.add(device);
        devices[device].open();
      };
    }
  }

  get isReady(): boolean {
    return DEVICES.every((device) => !this.needed[device] || this.devices[device].state === "on");
  }

  /** Whether one that was turned on has failed since. */
  get hasFailed(): boolean {
    return [...this.wanted].some((device) => this.devices[device].problem);
  }

  /** They are off while no visit is going on, and come back by themselves with an interrupted one. */
  follow(needed: Devices, isInUse: boolean): void {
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
    for (const device of DEVICES) {
      const [part, { state }] = [find(`.${device}`, box), devices[device]];
      part.hidden = !(device in this.needed);
      find("h3 small", part).hidden = Boolean(this.needed[device]);
      find("button", part).classList.toggle("primary", Boolean(this.needed[device]));
      find("button", part).hidden = state !== "off";
    }
    find<HTMLMeterElement>("meter", box).value = devices.microphone.level;
    write(find(".microphone .problem", box), devices.microphone.problem);
  }
}
