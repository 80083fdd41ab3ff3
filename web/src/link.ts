import type { Update } from "./protocol";

export type LinkState = "connecting" | "live" | "ended" | "broken";

const GOING_AWAY = 1001;
const RETRY_MILLISECONDS = 1000;

/** The connection to the server. It has one request under way at most, so updates cannot pile up. */
export class Link {
  state: LinkState = "connecting";
  private idleSocket: WebSocket | null = null;

  /** `onOpen` is called for each new connection, which may be to another run. */
  constructor(
    private readonly onOpen: () => void,
    private readonly onUpdate: (update: Update) => void,
  ) {
    this.connect();
  }

  request(): void {
    if (this.idleSocket?.readyState === WebSocket.OPEN) this.idleSocket.send("");
    this.idleSocket = null;
  }

  private connect(): void {
    const socket = new WebSocket(new URL("live", location.href.replace(/^http/, "ws")));
    socket.onopen = () => {
      this.state = "live";
      this.idleSocket = socket;
      this.onOpen();
    };
    socket.onmessage = (event: MessageEvent<string>) => {
      this.idleSocket = socket;
      this.onUpdate(JSON.parse(event.data));
    };
    socket.onclose = (event) => {
      if (this.state !== "ended") this.state = event.code === GOING_AWAY ? "ended" : "broken";
      this.idleSocket = null;
      setTimeout(() => this.connect(), RETRY_MILLISECONDS);
    };
  }
}
