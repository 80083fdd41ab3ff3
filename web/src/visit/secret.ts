import { isInWorld } from "../overlay/dom";

const KEY = "kinesync-visitor";

/** It outlasts a reload, and belongs to one tab. A browser that forbids storage keeps it until the reload. */
export const keptSecret = {
  value: stored((storage) => storage.getItem(KEY)),

  set(secret: string | null): void {
    if (secret === this.value) return;
    this.value = secret;
    stored((storage) => (secret ? storage.setItem(KEY, secret) : storage.removeItem(KEY)));
  },
};

/** In a world, a camera or a microphone must show whose it is. */
export function deviceRoute(device: "camera" | "microphone"): string {
  const secret = isInWorld() && keptSecret.value;
  return secret ? `${device}?${new URLSearchParams({ secret })}` : device;
}

export function stored<Result>(use: (storage: Storage) => Result): Result | null {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}
