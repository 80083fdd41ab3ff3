import { Group } from "three";
import { Cast } from "./cast";
import { Link } from "./link";
import { showCards } from "./overlay/cards";
import { CouplingPanel } from "./overlay/coupling";
import { find } from "./overlay/dom";
import { type Notice, showNotice } from "./overlay/notice";
import type { Performer } from "./performer";
import { Studio } from "./studio/studio";

const OVERLAY_SECONDS = 0.1;

const clock = () => performance.now() / 1000;
const studio = Studio.open(find("#view"), find("#clearing"));
const cast = new Cast(studio?.scene ?? new Group());
const coupling = new CouplingPanel();
const link = new Link(
  () => {
    cast.receive([], clock());
    coupling.clear();
  },
  (update) => {
    cast.receive(update.bodies, clock());
    coupling.receive(update.coupling, update.now);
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
  studio?.draw(outlines, step);

  if (now - lastOverlay < OVERLAY_SECONDS) return;
  lastOverlay = now;
  showCards(performers, screenX);
  coupling.show((body) => cast.performers.get(body)?.colour ?? "white");
  showNotice(currentNotice(outlines.length > 0));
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
