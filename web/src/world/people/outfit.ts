import { Chance } from "../../chance";
import type { Complexion } from "../../figure/wardrobe";
import { FAIR } from "../../figure/wardrobe";
import { blend } from "../meshes";
import type { Inhabitant } from "../protocol";
import { HAIRSTYLES, type Hairstyle } from "./garments";

export interface Outfit {
  complexion: Complexion;
  hair: string;
  hairstyle: Hairstyle;
  top: string;
  longSleeves: boolean;
  /** What shows under an open jacket. Null if the top is no jacket. */
  shirt: string | null;
  trousers: string;
  shorts: boolean;
  shoes: string;
  badge: boolean;
}

const COMPLEXIONS: Complexion[] = [
  { skin: "#f0c9ae", lips: "#d9918a" },
  FAIR,
  { skin: "#d6a273", lips: "#bd7660" },
  { skin: "#b57f57", lips: "#9c5b4b" },
  { skin: "#8f5f41", lips: "#78453a" },
];
const DARK_HAIR = ["#26201f", "#3a2a24", "#46353a"];
const ANY_HAIR = [...DARK_HAIR, "#6b4528", "#99522b", "#c9a25c", "#b5b2ae"];
/** None is red, which is the agents' alone. */
const TOPS = [
  "#3f6fb0",
  "#e0b13f",
  "#4d8a62",
  "#efe9dc",
  "#7d62a3",
  "#2f8f96",
  "#8fb4d9",
  "#34405e",
  "#9aa85a",
];
/** An audience is large enough to need more. */
const MORE_TOPS = [...TOPS, "#c9793f", "#dc9aa6", "#7a3b4b", "#6d6f78", "#2d3038", "#c9b99a"];
const SHIRTS = ["#f4f1ea", "#2d3038", "#c9dcea"];
const TROUSERS = ["#38496b", "#56729b", "#33353c", "#a8987a", "#5b6350", "#6d6f78"];
const SHOES = ["#f0eee8", "#4d3526", "#2b2c31"];
const UNIFORM = {
  top: "#d2402f",
  longSleeves: true,
  shirt: "#fffaf2",
  trousers: "#23263a",
  shoes: "#1f2026",
  badge: true,
};

/** The same for a body on every page. Agents wear a red jacket with a badge, unless they play or only listen. */
export function chooseOutfit({ body, kind, anonymous, jersey }: Inhabitant): Outfit {
  const [, family = "", number = ""] = body.match(/^(.*?)(\d{0,6})$/s) ?? [];
  const chance = new Chance(body);
  // Bodies are numbered as they come. Dealing in turn keeps a small group from looking alike by chance.
  const dealt = <Option>(options: Option[]) => {
    if (anonymous) return chance.pick(options); // In rows of seats, turns would make stripes.
    const first = Math.floor(new Chance(family).between(0, 1000));
    return options[(first + Number(number)) % options.length] as Option;
  };
  const complexion = dealt(COMPLEXIONS);
  const hasJacket = chance.happens(0.35);
  return {
    complexion,
    hair: chance.pick(COMPLEXIONS.indexOf(complexion) < 2 ? ANY_HAIR : DARK_HAIR),
    hairstyle: dealt(Object.keys(HAIRSTYLES) as Hairstyle[]),
    top: dealt(anonymous ? MORE_TOPS : TOPS),
    longSleeves: hasJacket || chance.happens(0.5),
    shirt: hasJacket ? chance.pick(SHIRTS) : null,
    trousers: chance.pick(TROUSERS),
    shoes: chance.pick(SHOES),
    shorts: false,
    badge: false,
    ...(jersey ? kit(jersey) : kind === "agent" && !anonymous && UNIFORM),
  };
}

function kit(top: string): Partial<Outfit> {
  const trousers = blend(top, "#14161f", 0.6);
  return { top, longSleeves: false, shirt: null, trousers, shorts: true, shoes: "#f0eee8" };
}
