import { find, isInWorld, write } from "../overlay/dom";
import type { Action, Line, TalkUpdate, Update } from "../protocol";
import { Captions } from "./captions";
import { Microphone } from "./microphone";
import { type Naming, Transcript } from "./transcript";
import type { Voices } from "./voices";

const SOUND_BUTTON = { off: "Turn sound on", on: "Mute", muted: "Unmute" };
const STATES = {
  heard: (body: string) => `Listening to ${body}`,
  transcribed: () => "Transcribing",
  thinking: (body: string) => `${body} is thinking`,
  speaking: (body: string) => `${body} is speaking`,
};

/** The transcript, and the controls for hearing and being heard. */
export class TalkPanel {
  private readonly panel = find("#talk");
  /** In a world the panel is mostly shut, so the toolbar has the second. */
  private readonly soundButtons = [find("[name=sound]", this.panel), find("#sound")];
  private readonly openButton = find("#dock [name=talk]");
  private readonly microphoneButton = find<HTMLButtonElement>("[name=microphone]", this.panel);
  private readonly holdButton = find<HTMLButtonElement>("[name=hold]", this.panel);
  private readonly meter = find<HTMLMeterElement>("meter", this.panel);
  private readonly form = find<HTMLFormElement>("form", this.panel);
  private readonly transcript = new Transcript(find("#transcript"));
  private readonly captions = new Captions();
  readonly microphone = new Microphone();
  private talk: TalkUpdate | null = null;
  private isOpen = false;
  private isOnLoan = false;

  constructor(
    private readonly voices: Voices,
    send: (action: Action) => void,
  ) {
    const { microphone } = this;
    for (const button of this.soundButtons) button.onclick = () => voices.toggle();
    this.openButton.onclick = () => {
      this.isOpen = Boolean(this.panel.hidden);
      // No microphone is left on out of sight.
      if (!this.isOpen) microphone.close();
    };
    this.microphoneButton.onclick = () => {
      if (microphone.state !== "off") return microphone.close();
      voices.allow();
      microphone.open();
    };
    this.form.onsubmit = (event) => {
      event.preventDefault();
      voices.allow();
      const value = find<HTMLInputElement>("input", this.form).value.trim();
      if (value) send({ control: "talk.type", value });
      this.form.reset();
      // Or Space would type, where it should talk.
      if (microphone.state === "on") find<HTMLInputElement>("input", this.form).blur();
    };
    this.watchTalkButton();
  }

  get isOffered(): boolean {
    return this.talk !== null;
  }

  /** Whether a model is at work on words that somebody waits for. */
  get isAwaited(): boolean {
    return this.talk?.turns.some(({ state }) => state === "transcribed" || state === "thinking") ?? false;
  }

  get canBeHeard(): boolean {
    return this.microphone.state === "on";
  }

  get captioned(): Line[] {
    return this.captions.shown;
  }

  /** For a headset, which cannot show the browser's question about the microphone once it is in VR. */
  async beginPushToTalk(): Promise<void> {
    this.voices.allow();
    this.isOnLoan = this.isOffered && this.microphone.state === "off";
    if (this.isOnLoan) await this.microphone.open();
    this.pushToTalk(false);
  }

  pushToTalk(isHeld: boolean): void {
    this.microphone.mute(!isHeld);
    this.microphone.hold(isHeld);
  }

  /** Leaves the microphone as it was before. */
  endPushToTalk(): void {
    const { microphone } = this;
    microphone.hold(false);
    if (this.isOnLoan) microphone.close(microphone.problem);
    else microphone.mute(false);
  }

  clear(): void {
    this.talk = null;
    this.captions.clear();
  }

  receive({ talk, playback }: Update): void {
    if (playback?.cut) this.captions.clear();
    this.talk = talk ?? this.talk;
    if (this.talk) this.voices.connect();
  }

  /** `update` is null while the run does not answer. What was said can still be read then. */
  show(update: Update | null, naming: Naming): void {
    const { panel, talk, voices } = this;
    const isWanted = isInWorld() ? this.isOpen && update?.visit?.you : talk;
    panel.hidden = !isWanted && this.microphone.state === "off";
    this.openButton.ariaExpanded = String(!panel.hidden);
    this.transcript.show(talk?.lines ?? [], naming);
    this.captions.show(update?.world ? talk : null, update?.now ?? 0, naming);
    const turns = talk?.turns.map(({ body, state }) => STATES[state](naming.nameOf(body))) ?? [];
    write(find(".state", panel), update && talk ? [...talk.preparing, ...turns].join(" · ") : "");
    for (const button of this.soundButtons) write(button, SOUND_BUTTON[voices.state]);
    this.soundButtons[0]?.classList.toggle("primary", voices.state === "off");
    this.showInput(update?.playback ? null : update);
  }

  private showInput(run: Update | null): void {
    const { state, problem, level, isHeld } = this.microphone;
    const { panel, microphoneButton: button } = this;
    this.form.hidden = !run;
    button.hidden = !run && state === "off";
    // Nobody is to speak before the page can say whether that is recorded.
    button.disabled = !run?.recording && state === "off";
    button.classList.toggle("primary", state === "off");
    write(button, state === "off" ? "Talk with your microphone" : "Turn microphone off");
    this.holdButton.hidden = this.meter.hidden = state !== "on";
    this.holdButton.ariaPressed = String(isHeld);
    this.meter.value = level;
    write(find(".problem", panel), problem);
    const waiting = state === "opening" ? "Waiting for the microphone. Allow it if the browser asks. " : "";
    const mustHold =
      state === "on" && run?.settings.some(({ name, value }) => name === "push_to_talk" && value);
    this.holdButton.classList.toggle("primary", Boolean(mustHold));
    const advice = mustHold ? "You are heard only while you hold Space or the button. " : waiting;
    write(find(".privacy", panel), run ? advice + privacy(run) : "");
  }

  private watchTalkButton(): void {
    const { holdButton, microphone } = this;
    holdButton.onpointerdown = ({ pointerId }) => {
      holdButton.setPointerCapture(pointerId);
      microphone.hold(true);
    };
    holdButton.onlostpointercapture = () => microphone.hold(false);
    holdButton.oncontextmenu = (event) => event.preventDefault(); // A long touch would open one.
    addEventListener("blur", () => microphone.hold(false));
    for (const type of ["keydown", "keyup"] as const) {
      addEventListener(type, (event) => {
        if (event.key !== " " || microphone.state !== "on") return;
        const isTyping = event.target instanceof Element && event.target.matches("input, select");
        if (!isTyping) event.preventDefault(); // Or it would press the button that has the focus.
        microphone.hold(type === "keydown" && !isTyping);
      });
    }
  }
}

function privacy({ recording, soundRecorded }: Update): string {
  const route = `Sound goes only to ${location.hostname}, the machine that serves this page.`;
  if (soundRecorded) return `${route} Your voice and your words are being recorded.`;
  if (!recording) return route;
  return `${route} ${recording === "off" ? "It is not stored." : "Your words are recorded, but not your voice."}`;
}
