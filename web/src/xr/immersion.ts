import { MathUtils, Matrix4, type PerspectiveCamera } from "three";
import type { Link } from "../link";
import { find } from "../overlay/dom";
import type { Update } from "../protocol";
import type { Studio } from "../studio/studio";
import type { TalkPanel } from "../talk/panel";
import type { Visit } from "../visit/visit";
import { Barriers, onFloor } from "./barriers";
import { Carrier } from "./carrier";
import { Controls } from "./controls";
import { Entrance } from "./entrance";
import { type Choice, LEAVE, type Note, noteOn } from "./notes";
import { Panel } from "./panel";
import { Reporter } from "./reporter";
import { Rig } from "./rig";

/** Metres a second, at a full stick. */
const PACE = { usual: 1.4, onCourt: 3 };
const LONGEST_STEP = 0.25;
/** Seconds without an avatar after which VR ends, since only the page can say why. */
const PATIENCE = 15;

/** A visit from within a headset. */
export class Immersion {
  private readonly rig = new Rig();
  private readonly panel = new Panel();
  private readonly controls = new Controls(this.rig, this.panel, (choice) => this.choose(choice));
  private readonly entrance = new Entrance(() => this.session?.end() ?? this.enter());
  private readonly reporter: Reporter;
  private carrier: Carrier | undefined;
  private session: XRSession | undefined;
  private update: Update | undefined;
  private barriers: Barriers | undefined;
  private hasNewOrigin = true;
  private bodiless = 0;
  private onJoined = () => {};

  /** `drawFrame` is called for each of the headset's frames, as the window then has none. */
  constructor(
    private readonly studio: Studio,
    private readonly link: Link,
    private readonly visit: Visit,
    private readonly talk: TalkPanel,
    drawFrame: () => void,
  ) {
    this.reporter = new Reporter(link, this.rig, this.controls);
    this.rig.add(this.panel);
    studio.xr.setAnimationLoop(drawFrame);
  }

  /** Only while in VR. */
  get camera(): PerspectiveCamera | undefined {
    return this.studio.xr.isPresenting ? this.rig.camera : undefined;
  }

  /** Leaves VR, if it is in it. */
  end(): void {
    this.choose(LEAVE);
  }

  receive(update: Update): void {
    this.update = update;
    const layout = update.world?.layout;
    if (layout) this.barriers = new Barriers(layout);
    if (layout && !this.session)
      this.rig.carry(onFloor(layout.entrance), MathUtils.degToRad(layout.entranceFacing));
    const { visit, recording } = update;
    if (visit?.you) this.onJoined();
    // Nobody's microphone is to open before the page can say whether it is recorded.
    const mayEnter = visit && (visit.you || !visit.full) && (recording || !this.talk.isOffered);
    this.entrance.show(Boolean(mayEnter), Boolean(this.session));
  }

  animate(now: number, step: number): void {
    const { rig, panel, controls, session, studio, visit } = this;
    const [frame, room] = [this.camera && studio.xr.getFrame(), studio.xr.getReferenceSpace()];
    const head = frame && room && frame.getViewerPose(room);
    if (!head || !session || session.visibilityState === "hidden") return;
    const [{ own }, note, seconds] = [visit, this.note(), Math.min(step, LONGEST_STEP)];
    const { match, lecture } = this.update?.world ?? {};
    const pace = match ? PACE.onCourt : PACE.usual;
    if (this.hasNewOrigin) rig.loseOrigin();
    const stride = controls.walk.multiplyScalar(pace * seconds);
    rig.track(new Matrix4().fromArray(head.transform.matrix), stride, this.barriers, step);
    controls.track(frame, room, note);
    // A newcomer's avatar waits for a guide, and neither a match nor a talk has one.
    const goesAlone = stride.length() > 0 || Boolean((match || lecture) && own?.following);
    if (own) this.carrier?.follow(own, goesAlone, now);
    panel.follow(rig, this.hasNewOrigin ? Infinity : step);
    panel.show(note, controls.aim());
    this.hasNewOrigin = false;
    this.talk.pushToTalk(controls.isTalking);
    if (own) this.reporter.report(now);

    this.bodiless = own ? 0 : this.bodiless + seconds;
    if (this.bodiless > PATIENCE) this.choose(LEAVE);
  }

  private async enter(): Promise<void> {
    const { link, studio, talk } = this;
    if (!this.visit.you) await this.join();
    try {
      await talk.beginPushToTalk();
      const features = { requiredFeatures: ["local-floor"], optionalFeatures: ["hand-tracking"] };
      const session = await (navigator.xr as XRSystem).requestSession("immersive-vr", features);
      this.session = session;
      session.addEventListener("end", () => this.leave());
      await studio.xr.setSession(session);
      this.listen(session, studio.xr.getReferenceSpace() as XRReferenceSpace);
    } catch (error) {
      this.choose(LEAVE);
      this.leave();
      throw error;
    }
    [this.carrier, this.hasNewOrigin, this.bodiless] = [
      new Carrier(this.rig, (each) => link.act(each)),
      true,
      0,
    ];
    studio.scene.add(this.rig);
  }

  /** It comes first, since a microphone has to be a visitor's. */
  private join(): Promise<void> {
    this.link.act({ join: find<HTMLInputElement>("#door input").value });
    return new Promise((resolve, reject) => {
      this.onJoined = resolve;
      setTimeout(() => reject(new Error("the world did not let you in.")), 1000 * PATIENCE);
    });
  }

  private listen(session: XRSession, room: XRReferenceSpace): void {
    this.controls.listen(session, room);
    // Not every browser says how the origin has moved, so none is asked.
    room.addEventListener("reset", () => {
      this.hasNewOrigin = true;
    });
    session.addEventListener("visibilitychange", () => {
      if (session.visibilityState !== "hidden") return;
      this.hasNewOrigin = true;
      this.talk.pushToTalk(false);
      this.reporter.reportView(true);
    });
  }

  private leave(): void {
    this.session = this.carrier = undefined;
    this.rig.removeFromParent();
    this.talk.endPushToTalk();
  }

  private choose({ action }: Choice): void {
    if (action !== "leave") this.link.act(action);
    else this.session?.end().catch(() => {}); // It may be ending already.
  }

  private note(): Note {
    const { visit, talk } = this;
    const world = this.update?.world;
    if (this.link.state !== "live")
      return { lines: ["The run does not answer."], hint: "", choices: [LEAVE] };
    if (!world || !visit.own) return { lines: ["Joining"], hint: "", choices: [LEAVE] };
    const note = noteOn(world, visit.own);
    const talking = talk.canBeHeard ? "Hold a trigger to talk." : "Your microphone is off.";
    if (talk.isOffered && !world.question) note.hint = `${talking} ${note.hint}`;
    const captions = talk.captioned.filter(({ text }) => text !== world.question?.text);
    note.lines.unshift(...captions.map(({ body, text }) => `${visit.nameOf(body)}: ${text}`));
    return note;
  }
}
