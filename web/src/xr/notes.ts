/** What the panel in a headset says and offers. */
import { isInStudy, spaced } from "../overlay/dom";
import type { Action } from "../protocol";
import type { Control } from "../visit/protocol";
import type { Inhabitant, Lecture, Match, Question, WorldUpdate } from "../world/protocol";

export interface Choice {
  label: string;
  action: Action | "leave";
  /** The controller's button that does the same. */
  key?: "A" | "B" | "X" | "Y";
  isChosen?: boolean;
}

export interface Note {
  lines: string[];
  hint: string;
  choices: Choice[];
  /** It would be in the way. Its keys still work. */
  isHidden?: boolean;
}

export const LEAVE: Choice = { label: "Leave VR", action: "leave" };

export function noteOn(world: WorldUpdate, own: Inhabitant): Note {
  const { question, match, lecture, slide } = world;
  if (question) return asking(question);
  const note = match ? playing(match, own) : lecture ? lecturing(lecture) : visiting(own);
  if (slide?.count) {
    note.choices.unshift(
      control("Previous slide", "slide.previous", "B"),
      control("Next slide", "slide.next", "A"),
    );
  }
  note.choices.push(LEAVE);
  return note;
}

function asking({ number, text, choices, open, remaining, vote, result }: Question): Note {
  if (!open)
    return { lines: [text], hint: result ? `Result: ${spaced(result)}` : "Nobody answered.", choices: [] };
  return {
    lines: [text],
    hint: `Point at your answer, and pull the trigger or pinch. ${Math.ceil(remaining)} s`,
    choices: choices.map((choice) => ({
      label: spaced(choice),
      action: { question: number, choice },
      isChosen: choice === vote,
    })),
  };
}

function playing({ phase, near, far, server }: Match, { body }: Inhabitant): Note {
  const lines = [`${near.name} ${near.points} : ${far.points} ${far.name}`];
  const team = [near, far].find(({ players }) => players.includes(body));
  const serves = server === body && phase === "serve";
  const choices = [
    control(serves ? "Serve" : "Play the ball", "ball.play", "A"),
    control("Change team", "team.swap"),
  ];
  if (serves) return { lines, hint: "Your serve: strike the ball with your free hand.", choices };
  if (server === body && phase === "handover")
    return { lines, hint: "You serve next. Catch the ball.", choices };
  const hint = team
    ? `You play for ${team.name}, with your hands. The left stick walks you onto the court.`
    : "Waiting for a place in a team.";
  return { lines, hint, choices, isHidden: phase === "rally" };
}

function lecturing({ phase, seconds, looks }: Lecture): Note {
  if (phase === "running") {
    const choices = [
      control("End the talk", "lecture.end", "X"),
      control("Stop at once", "lecture.stop", "Y"),
    ];
    return { lines: [], hint: "", choices };
  }
  const choices = [control("Start a talk", "lecture.start", "X")];
  if (!seconds || isInStudy()) return { lines: [], hint: "", choices };
  const share = (part: number) => `${Math.round((100 * part) / seconds)}\u00a0%`;
  const debrief =
    `You looked at the listeners for ${share(looks.listeners)} of ${Math.round(seconds)}\u00a0s, ` +
    `at the slides for ${share(looks.slides)} and at the floor for ${share(looks.floor)}.`;
  return { lines: [debrief], hint: "Leave VR to see it seat by seat.", choices };
}

function visiting({ points, following, seated, handRaised }: Inhabitant): Note {
  return {
    lines: points === null ? [] : [`Your points: ${points}`],
    hint: "The left stick walks, and the right one turns.",
    choices: [
      { label: "Raise hand", action: { handRaised: !handRaised }, key: "A", isChosen: handRaised },
      { label: "Follow", action: { errand: following ? "halt" : "follow" }, key: "B", isChosen: following },
      { label: seated ? "Stand up" : "Sit down", action: { errand: seated ? "stand" : "sit" } },
    ],
  };
}

function control(label: string, name: Control, key?: Choice["key"]): Choice {
  return { label, action: { control: name, value: "" }, key };
}
