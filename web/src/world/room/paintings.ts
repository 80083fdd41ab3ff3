/** Pictures made from a name and some colours. Each fills `width` by 1, with y downwards. */
import { Chance } from "../../chance";
import { fill, oval, type Pen, stroke } from "../../figure/pen";
import { blend } from "../meshes";
import type { Picture } from "../protocol";

type Painter = (pen: Pen, width: number, colours: string[], chance: Chance) => void;

const USUAL_COLOURS = ["#e9dfc9", "#df8637", "#2f7f86", "#34405e"];
const DAYLIGHT = ["#7fb8ea", "#eaf4f7", "#9dc2a4", "#5f9a4e"];

/** The sky has the first two colours, and the land runs through the rest from far to near. */
const landscape: Painter = (pen, width, colours, chance) => {
  const [zenith = "", horizon = zenith, ...land] = colours;
  fill(pen, rectangle(0, 0, width, 1), gradient(pen, 0, 0.6, zenith, horizon));
  const [x, y] = [width * chance.between(0.25, 0.75), chance.between(0.28, 0.36)];
  for (const radius of [0.26, 0.19, 0.13]) fill(pen, oval(x, y, radius), "#fff6dc22");
  fill(pen, oval(x, y, 0.085), "#fff6dc");
  for (let ridge = 0; ridge < 5; ridge++) {
    const colour = blend(horizon, along(land.length ? land : ["#26272b"], ridge / 4), 0.45 + 0.13 * ridge);
    const level = 0.5 + 0.1 * ridge;
    const haze = gradient(pen, level - 0.05, level + 0.25, colour, blend(colour, horizon, 0.25));
    fill(pen, swell(width, level, 0.05, chance.between(2.5, 5), chance.between(0, 7)), haze);
  }
};

const waves: Painter = (pen, width, colours, chance) => {
  fill(pen, rectangle(0, 0, width, 1), along(colours, 0));
  const phase = chance.between(0, 7);
  for (let wave = 1; wave <= 11; wave++) {
    const crest = swell(width, 0.06 + wave / 13, 0.035, 11, phase + 0.9 * wave);
    fill(pen, crest, blend(along(colours, wave / 11), "white", wave % 2 ? 0 : 0.14));
    stroke(pen, crest, "#ffffff88", 0.004);
  }
};

const blocks: Painter = (pen, width, colours, chance) => {
  let count = 0;
  const divide = (x: number, y: number, across: number, down: number, depth: number): void => {
    const share = chance.pick([0.34, 0.42, 0.62, 0.7]);
    if (depth === 0 || across * down < 0.05) {
      fill(
        pen,
        rectangle(x, y, across, down),
        colours[count % 2 ? 0 : (count / 2 + 1) % colours.length] ?? "",
      );
      stroke(pen, rectangle(x, y, across, down), "#22232a", 0.018);
      count++;
    } else if (across > down) {
      divide(x, y, across * share, down, depth - 1);
      divide(x + across * share, y, across * (1 - share), down, depth - 1);
    } else {
      divide(x, y, across, down * share, depth - 1);
      divide(x, y + down * share, across, down * (1 - share), depth - 1);
    }
  };
  divide(0, 0, width, 1, 4);
};

const circles: Painter = (pen, width, [ground = "", ...rest], chance) => {
  const inks = rest.length ? rest : [blend(ground, "grey", 0.6)];
  fill(pen, rectangle(0, 0, width, 1), ground);
  const count = Math.min(Math.ceil(3 * width), 30);
  for (let index = 0; index < count; index++) {
    const [x, y] = [
      (width * (index + 0.7)) / (count + 0.4),
      (index % 2 ? 0.34 : 0.64) + chance.between(-0.08, 0.08),
    ];
    const [radius, orbit] = [chance.between(0.14, 0.27), chance.between(0, 7)];
    const ink = (ring: number) => inks[(index + ring) % inks.length] ?? "";
    stroke(pen, oval(x, y, 1.5 * radius), ink(0), 0.005);
    for (const ring of [0, 1, 2]) fill(pen, oval(x, y, radius * (1 - 0.34 * ring)), ink(ring));
    fill(pen, oval(x + 1.5 * radius * Math.cos(orbit), y + 1.5 * radius * Math.sin(orbit), 0.022), ink(1));
  }
};

const view: Painter = (pen, width, colours, chance) => {
  landscape(pen, width, colours, chance);
  for (let index = 0; index < Math.min(5 * width, 40); index++) {
    const [x, y, size] = [chance.between(0, width), chance.between(0.74, 0.98), chance.between(0.04, 0.07)];
    fill(pen, rectangle(x - 0.005, y - size, 0.01, size), "#5b4630");
    fill(
      pen,
      oval(x, y - 1.6 * size, 0.8 * size, size),
      blend(along(colours, 1), "#12351f", chance.between(0.2, 0.5)),
    );
    if (index % 2) continue;
    for (const puff of [-1, 0, 1])
      fill(pen, oval(x + puff * size, y - 0.66, 1.3 * size, size * (puff ? 0.3 : 0.55)), "#fff9");
  }
};

const PAINTERS = new Map(Object.entries({ landscape, waves, circles, window: view }));

export function paintPattern(pen: Pen, { name, style, width, height, colours }: Picture): void {
  const usual = style === "window" ? DAYLIGHT : USUAL_COLOURS;
  (PAINTERS.get(style) ?? blocks)(pen, width / height, colours.length ? colours : usual, new Chance(name));
}

export function rectangle(x: number, y: number, width: number, height: number): Path2D {
  const path = new Path2D();
  path.rect(x, y, width, height);
  return path;
}

function gradient(pen: Pen, top: number, bottom: number, from: string, to: string): CanvasGradient {
  const paint = pen.createLinearGradient(0, top, 0, bottom);
  paint.addColorStop(0, from);
  paint.addColorStop(1, to);
  return paint;
}

/** The colour a share of the way through a list. */
function along(colours: string[], share: number): string {
  const place = share * (colours.length - 1);
  return blend(colours[Math.floor(place)] ?? "", colours[Math.ceil(place)] ?? "", place % 1);
}

/** All that lies under a rolling line. */
function swell(width: number, level: number, rise: number, frequency: number, phase: number): Path2D {
  const path = new Path2D();
  path.moveTo(-1, 2);
  for (let point = -1; point <= 101; point++) {
    const x = (width * point) / 100;
    path.lineTo(
      x,
      level + rise * (Math.sin(frequency * x + phase) + 0.35 * Math.sin(2.3 * frequency * x - phase)),
    );
  }
  path.lineTo(width + 1, 2);
  return path;
}
