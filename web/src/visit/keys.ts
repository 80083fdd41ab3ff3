import { find, isForPage } from "../overlay/dom";
import type { Motion } from "./protocol";

/** By the key's place, so that the four stay together on any layout. */
const KEYS: Record<string, Motion> = {
  KeyW: [1, 0, 0],
  ArrowUp: [1, 0, 0],
  KeyS: [-1, 0, 0],
  ArrowDown: [-1, 0, 0],
  KeyA: [0, 0, 1],
  ArrowLeft: [0, 0, 1],
  KeyD: [0, 0, -1],
  ArrowRight: [0, 0, -1],
  KeyQ: [0, 1, 0],
  KeyE: [0, -1, 0],
};

/** A player keeps facing the net, so the handiest keys step sideways. */
const ON_COURT: typeof KEYS = {
  ...KEYS,
  KeyA: [0, 1, 0],
  KeyD: [0, -1, 0],
  KeyQ: [0, 0, 1],
  KeyE: [0, 0, -1],
};

/** The walking keys that are held. While enabled, it keeps them from the page's other shortcuts. */
export class Keys {
  isEnabled = false;
  isOnCourt = false;
  private readonly held = new Set<string>();

  constructor(onChange: () => void) {
    const press = (event: KeyboardEvent) => {
      if (this.isEnabled && event.key === "Escape" && !isForPage(event)) find("#dock").focus();
      if (!this.isEnabled || !KEYS[event.code] || !isForPage(event)) return;
      if (event.code.startsWith("Arrow") && document.activeElement?.matches("[type=range]")) return;
      event.preventDefault();
      event.stopImmediatePropagation();
      this.held.add(event.code);
      if (!event.repeat) onChange();
    };
    addEventListener("keydown", press, { capture: true });
    addEventListener("keyup", ({ code }) => this.held.delete(code) && onChange(), { capture: true });
    // A key that is let go in another window is never heard of.
    for (const type of ["blur", "visibilitychange"]) addEventListener(type, () => this.held.clear());
  }

  get motions(): Motion[] {
    const keys = this.isOnCourt ? ON_COURT : KEYS;
    return [...this.held].flatMap((code) => (keys[code] ? [keys[code]] : []));
  }
}
