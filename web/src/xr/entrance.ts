import { add, find, write } from "../overlay/dom";

const PROBLEMS: Record<string, string> = {
  // Joining, and the question about the microphone, may outlast the press that allows a session.
  SecurityError: "The browser did not let VR begin. Press the button again.",
  NotSupportedError: "No headset answers, or it does not know where the floor is.",
};

/** The button that enters VR, wherever that is possible. */
export class Entrance {
  private readonly button = add(find("#side nav"), "button");
  private readonly problem = add(find("#side"), "p", "sheet problem");
  private isSupported = false;
  private isBusy = false;

  constructor(onPress: () => Promise<void>) {
    const { button, problem } = this;
    button.hidden = problem.hidden = true;
    problem.role = "alert";
    button.onclick = async () => {
      this.isBusy = button.disabled = true;
      this.complain("");
      await onPress().catch(({ name, message }: Error) => {
        this.complain(PROBLEMS[name] ?? `VR did not start: ${message}`);
      });
      this.isBusy = false;
    };
    navigator.xr?.addEventListener("devicechange", () => this.probe());
    this.probe();
  }

  /** `mayEnter` if this page has a place in a world, or can have one. */
  show(mayEnter: boolean, isInside: boolean): void {
    const { button } = this;
    // Without HTTPS a browser hides WebXR, so there is no telling whether it has a headset.
    button.hidden = !isInside && !(mayEnter && (this.isSupported || !isSecureContext));
    button.disabled = this.isBusy || !isSecureContext;
    write(button, isInside ? "Leave VR" : isSecureContext ? "Enter VR" : "VR needs HTTPS");
  }

  complain(text: string): void {
    write(this.problem, text);
    this.problem.hidden = !text;
  }

  private async probe(): Promise<void> {
    this.isSupported = (await navigator.xr?.isSessionSupported("immersive-vr").catch(() => false)) ?? false;
  }
}
