import { Group } from "three";
import { Cast } from "./cast";
import { Inspector } from "./inspector/inspector";
import { guidance } from "./joining/guide";
import { JoinPanel } from "./joining/panel";
import { hideToken, Link } from "./link";
import { showCards } from "./overlay/cards";
import { CouplingPanel } from "./overlay/coupling";
import { find, isInStudy, write } from "./overlay/dom";
import { LessonPanel } from "./overlay/lesson";
import { type Notice, showNotice } from "./overlay/notice";
import { showProblems } from "./overlay/problems";
import { showRecording } from "./overlay/recording";
import { SettingsPanel } from "./overlay/settings";
import { showTopics } from "./overlay/topics";
import { Transport } from "./overlay/transport";
import type { Performer } from "./performer";
import type { Update } from "./protocol";
import { Pacer } from "./studio/quality";
import { Studio } from "./studio/studio";
import { openStudyLayer } from "./study/layer";
import { TalkPanel } from "./talk/panel";
import { Voices } from "./talk/voices";
import { Viewpoint } from "./viewpoint";
import { Visit } from "./visit/visit";
import { WorldView } from "./world/view";
import { Immersion } from "./xr/immersion";

const OVERLAY_SECONDS = 0.1;
/** A crowd's update is large, and its poses come no more often than this. */
const WORLD_SECONDS = 0.03;
const HIDDEN_MILLISECONDS = 1000;

hideToken();

const clock = () => performance.now() / 1000;
const studio = Studio.open(find("#view"), find("#clearing"));
const cast = new Cast(studio?.scene ?? new Group());
const view = studio && new WorldView(studio);
const pacer = new Pacer();
const coupling = new CouplingPanel();
const joining = new JoinPanel();
const lesson = new LessonPanel((action) => link.act(action));
const settings = new SettingsPanel((action) => link.act(action));
const transport = new Transport((action) => link.act(action));
const voices = new Voices();
const talk = new TalkPanel(voices, (action) => link.act(action));
const viewpoint = new Viewpoint();
const colourOf = (body: string) => cast.performers.get(body)?.colour ?? "white";
const visit = new Visit(
  view,
  (action) => {
    // In VR, the headset says where the visitor looks and goes.
    if (!(immersion?.camera && "drive" in action)) link.act(action);
  },
  () => voices.allow(),
);
const naming = { colourOf, nameOf: (body: string) => visit.nameOf(body) };
const inspector = isInStudy() ? null : new Inspector((action) => link.act(action), colourOf);
let latest: Update | null = null;
const link = new Link(
  () => {
    visit.resume();
    cast.receive([], clock());
    coupling.clear();
    talk.clear();
    viewpoint.clear();
    inspector?.subscribe();
  },
  (update) => {
    if (update.playback?.cut) coupling.clear();
    // Poses are blended on the page's clock, which a recording's may outrun.
    for (const { pose } of update.bodies) if (pose) pose.time /= update.playback?.speed ?? 1;
    cast.receive(update.bodies, clock());
    view?.receive(update.world ?? null, update.playback?.speed);
    visit.receive(update);
    inspector?.receive(update);
    transport.show(update.playback);
    coupling.receive(update.coupling, update.now);
    joining.follow(update.camera);
    lesson.show(update.teaching);
    talk.receive(update);
    immersion?.receive(update);
    latest = update;
  },
);
const immersion: Immersion | null = studio && new Immersion(studio, link, visit, talk, drawFrame);
let isCovered = false;

openStudyLayer({
  camera: joining.camera,
  microphone: talk.microphone,
  allowSound: () => voices.allow(),
  takeSeat: () => latest?.world && !visit.you && link.act({ join: "" }),
  latest: () => latest,
  cover(isWanted) {
    if (isWanted && !isCovered) immersion?.end();
    if (isWanted) talk.microphone.hold(false);
    isCovered = isWanted;
    for (const part of ["main", "#panels"]) find(part).inert = isCovered;
  },
});

let lastFrame = clock();
let lastOverlay = -Infinity;

function drawInWindow(): void {
  requestAnimationFrame(drawInWindow);
  if (!immersion?.camera) drawFrame();
}

function drawFrame(): void {
  link.request(latest?.world ? WORLD_SECONDS : 0);
  const now = clock();
  const step = now - lastFrame;
  lastFrame = now;

  const performers = [...cast.performers.values()];
  for (const performer of performers) {
    performer.lips = voices.lips(performer.state.name);
    performer.animate(now, step);
  }
  visit.animate(link.state === "live", now, step);
  immersion?.animate(now, step);
  const encounter = viewpoint.follow(latest?.room.viewpoint ?? null, performers);
  const prompts = latest?.room.prompts ?? [];
  const outlines = performers.flatMap(({ outline }) => outline);
  const sinceDrawn = isCovered ? null : pacer.due(step, joining.isOn || talk.isAwaited);
  if (immersion?.camera) view?.draw(performers, visit.lens, step, immersion.camera);
  else if (sinceDrawn !== null && latest?.world) view?.draw(performers, visit.lens, sinceDrawn);
  else if (sinceDrawn !== null) studio?.draw(outlines, encounter, prompts, sinceDrawn);

  if (now - lastOverlay < OVERLAY_SECONDS) return;
  lastOverlay = now;
  // In a talk, only a body that exercises has more to tell than the transcript does.
  showCards(
    latest?.world || isInStudy()
      ? []
      : talk.isOffered
        ? performers.filter(({ state }) => state.gesture)
        : performers,
    screenX,
  );
  showTopics(prompts);
  coupling.show(colourOf);
  inspector?.showConnected(link.state === "live");
  showNotice(currentNotice(outlines.length > 0 || Boolean(latest?.world)));
  visit.show(link.state === "live");
  showControls(link.state === "live" ? latest : null, performers);
}

function showControls(update: Update | null, performers: Performer[]): void {
  showRecording(update?.recording ?? null, update?.soundRecorded ?? false);
  talk.show(update, naming);
  showProblems(update?.problems ?? []);
  joining.show(update?.camera ?? null, visit.you);
  const crowd = update?.world?.inhabitants.filter(({ anonymous }) => anonymous).map(({ body }) => body) ?? [];
  settings.show(
    (!isInStudy() && update?.settings) || [],
    performers.filter(({ state }) => !crowd.includes(state.name)),
  );
  if (!update) lesson.show(null);
  const camera = joining.isOn ? update?.camera : update?.bodies.find((body) => body.camera)?.camera;
  const isPlaying = typeof visit.own?.points === "number";
  const maySit = (update?.world ? !isPlaying : talk.isOffered) && camera?.advice === "show_feet";
  write(find("#guide"), update?.playback || maySit ? "" : guidance(camera ?? null));
}

function screenX({ place }: Performer): number {
  return studio?.screenX(place) ?? place.x;
}

function currentNotice(anyoneOnView: boolean): Notice | null {
  if (link.state !== "live") return latest?.playback ? "stopped" : link.state;
  if (!studio) return "noWebGL";
  if (anyoneOnView) return null;
  return latest?.playback ? "empty" : "waiting";
}

requestAnimationFrame(drawInWindow);
// A hidden tab or a headset that is put down has no frames, but must learn if another has taken over its visit.
setInterval(() => (document.hidden || immersion?.camera) && visit.you && link.request(), HIDDEN_MILLISECONDS);
