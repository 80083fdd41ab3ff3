import { Group } from "three";
import { Cast } from "./cast";
import { guidance } from "./joining/guide";
import { JoinPanel } from "./joining/panel";
import { Link } from "./link";
import { showCards } from "./overlay/cards";
import { CouplingPanel } from "./overlay/coupling";
import { find, write } from "./overlay/dom";
import { LessonPanel } from "./overlay/lesson";
import { type Notice, showNotice } from "./overlay/notice";
import { SettingsPanel } from "./overlay/settings";
import type { Performer } from "./performer";
import type { Update } from "./protocol";
import { Pacer } from "./studio/quality";
import { Studio } from "./studio/studio";

const OVERLAY_SECONDS = 0.1;

const clock = () => performance.now() / 1000;
const studio = Studio.open(find("#view"), find("#clearing"));
const cast = new Cast(studio?.scene ?? new Group());
const pacer = new Pacer();
const coupling = new CouplingPanel();
const joining = new JoinPanel();
const lesson = new LessonPanel((action) => link.act(action));
const settings = new SettingsPanel((action) => link.act(action));
let latest: Update | null = null;
const link = new Link(
  () => {
    cast.receive([], clock());
    coupling.clear();
  },
  (update) => {
    cast.receive(update.bodies, clock());
    coupling.receive(update.coupling, update.now);
    joining.follow(update.camera);
    lesson.show(update.teaching);
    latest = update;
  },
);

let lastFrame = clock();
let lastOverlay = -Infinity;

function drawFrame(): void {
  requestAnimationFrame(drawFrame);
  link.request();
  const now = clock();
  const step = now - lastFrame;
  lastFrame = now;

  const performers = [...cast.performers.values()];
  for (const performer of performers) performer.animate(now, step);
  const outlines = performers.flatMap(({ outline }) => outline);
  const sinceDrawn = pacer.due(step, joining.isOn);
  if (sinceDrawn !== null) studio?.draw(outlines, sinceDrawn);

  if (now - lastOverlay < OVERLAY_SECONDS) return;
  lastOverlay = now;
  showCards(performers, screenX);
  coupling.show((body) => cast.performers.get(body)?.colour ?? "white");
  showNotice(currentNotice(outlines.length > 0));
  showControls(link.state === "live" ? latest : null, performers);
}

function showControls(update: Update | null, performers: Performer[]): void {
  joining.show(update?.camera ?? null);
  settings.show(update?.settings ?? [], performers);
  if (!update) lesson.show(null);
  const camera = joining.isOn ? update?.camera : update?.bodies.find((body) => body.camera)?.camera;
  write(find("#guide"), guidance(camera ?? null));
}

function screenX({ place }: Performer): number {
  return studio?.screenX(place) ?? place.x;
}

function currentNotice(anyoneOnView: boolean): Notice | null {
  if (link.state !== "live") return link.state;
  if (!studio) return "noWebGL";
  return anyoneOnView ? null : "waiting";
}

requestAnimationFrame(drawFrame);
