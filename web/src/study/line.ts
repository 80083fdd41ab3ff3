import { socketAddress } from "../link";
import type { Ask, Reply } from "./protocol";

const RETRY_MILLISECONDS = 1000;
export const BROKEN: Reply = { problem: "The study is not answering. Try again in a moment.", warnings: [] };

/** The connection to the study, which outlives blocks and comes back when a stopped study does. */
export class Line<View> {
  /** Whether the last view is the present one. */
  isUp = false;
  private socket: WebSocket | undefined;
  private readonly waiting: ((reply: Reply) => void)[] = [];

  constructor(
    private readonly onView: (view: View) => void,
    private readonly onBreak: () => void,
  ) {
    this.connect();
  }

  /** By the time of the reply, `onView` has had the view that followed the request. */
  readonly ask: Ask = (request) => {
    if (!this.isUp) return Promise.resolve(BROKEN);
    this.socket?.send(JSON.stringify(request));
    return new Promise((resolve) => this.waiting.push(resolve));
  };

  private connect(): void {
    this.socket = new WebSocket(socketAddress("study"));
    this.socket.onmessage = ({ data }: MessageEvent<string>) => {
      const { view, reply }: { view: View; reply: Reply | null } = JSON.parse(data);
      if (reply) this.waiting.shift()?.(reply);
      this.isUp = true;
      this.onView(view);
    };
    this.socket.onclose = () => {
      this.isUp = false;
      for (const resolve of this.waiting.splice(0)) resolve(BROKEN);
      this.onBreak();
      setTimeout(() => this.connect(), RETRY_MILLISECONDS);
    };
  }
}
