import type { Camera } from "../joining/camera";
import type { Update } from "../protocol";
import type { Microphone } from "../talk/microphone";
import { AssistantPage } from "./assistant";
import { ParticipantPage } from "./participant";

/** What a study's layer needs of the stage beneath it. */
export interface Stage {
  camera: Camera;
  microphone: Microphone;
  allowSound(): void;
  /** In a world, makes this the page that steers the participant. */
  takeSeat(): void;
  latest(): Update | null;
  /** While it is covered, the stage is not drawn and takes no keys. */
  cover(isCovered: boolean): void;
}

/** The study's server says whose page this is. Any other has no layer. */
export function openStudyLayer(stage: Stage): void {
  const { study } = document.body.dataset;
  // What is typed in the layer is no shortcut of the stage's.
  for (const part of document.querySelectorAll(".study"))
    for (const type of ["keydown", "keyup"]) part.addEventListener(type, (event) => event.stopPropagation());
  if (study === "participant") new ParticipantPage(stage);
  else if (study === "assistant") new AssistantPage(stage);
}
