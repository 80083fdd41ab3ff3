import type { Action, Update } from "./protocol";

export type LinkState = "connecting" | "live" | "ended" | "broken";

const GOING_AWAY = 1001;
const RETRY_MILLISECONDS = 1000;
const MOST_WAITING_BYTES = 2000;

export function socketAddress(route: string): URL {
  return new URL(route, location.href.replace(/^http/, "ws"));
}

/** The server has set a cookie by now, and the address may be on a projector. */
export function hideToken(): void {
  const address = new URL(location.href);
  if (!address.searchParams.has("token")) return;
  address.searchParams.delete("token");
  history.replaceState(null, "", address);
}

/** The connection to the server. It has one request under way at most, so updates cannot pile up. */
export class Link {
  state: LinkState = "connecting";
  private socket: WebSocket | null = null;
  private isIdle = false;
  private requested = -Infinity;

  /** `onOpen` is called for each new connection, which may be to another run. */
  constructor(
    private readonly onOpen: () => void,
    private readonly onUpdate: (update: Update) => void,
  ) {
    this.connect();
  }

  /** Unless the last was made less than `pause` seconds ago. */
  request(pause = 0): void {
    const now = performance.now() / 1000;
    if (!this.isIdle || now - this.requested < pause) return;
    [this.isIdle, this.requested] = [false, now];
    this.send("");
  }

  act(action: Action): void {
    this.send(JSON.stringify(action));
  }

  /** For what the next one replaces. It is dropped while the network is behind. */
  stream(action: Action): void {
    if ((this.socket?.bufferedAmount ?? 0) < MOST_WAITING_BYTES) this.act(action);
  }

  private send(text: string): void {
    if (this.socket?.readyState === WebSocket.OPEN) this.socket.send(text);
  }

  private connect(): void {
    const socket = new WebSocket(socketAddress("live"));
    socket.onopen = () => {
      this.state = "live";
      this.socket = socket;
      this.isIdle = true;
      this.onOpen();
    };
    socket.onmessage = (event: MessageEvent<string>) => {
      this.isIdle = true;
      this.onUpdate(JSON.parse(event.data));
    };
    socket.onclose = (event) => {
      if (this.state !== "ended") this.state = event.code === GOING_AWAY ? "ended" : "broken";
      setTimeout(() => this.connect(), RETRY_MILLISECONDS);
    };
  }
}
