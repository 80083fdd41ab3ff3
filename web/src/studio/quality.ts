/** With `?sharp` in the address, nothing is given up for speed. */
const SHARP = new URLSearchParams(location.search).has("sharp");
const HAS_GRAPHICS_CARD = probeForGraphicsCard();
/** Seconds between judgements. */
const WINDOW = 1;
const SLOW_FRAME = 1 / 24;
const QUICK_FRAME = 1 / 55;
const FACTOR = 0.8;
/** Rising is rare, so that the picture does not pump between two resolutions. */
const QUICK_WINDOWS_TO_RISE = 10;
const FEWEST_PIXELS = 800 * 450;
/** The share of the time that drawing may take while it spares the cores, and the longest pause for that. */
const SPARING_SHARE = 0.25;
const LONGEST_PAUSE = 1;

/** Without a graphics card, smooth edges alone take over a third of a frame's time. */
export function affordsFinery(): boolean {
  return SHARP || HAS_GRAPHICS_CARD;
}

function probeForGraphicsCard(): boolean {
  const probe = document.createElement("canvas").getContext("webgl2");
  const info = probe?.getExtension("WEBGL_debug_renderer_info");
  const renderer = info ? probe?.getParameter(info.UNMASKED_RENDERER_WEBGL) : "";
  return !/swiftshader|llvmpipe|basic render/i.test(renderer);
}

/** Trades sharpness for speed while frames are slow. */
export class Resolution {
  private scale = 1;
  private frames: number[] = [];
  private quickWindows = 0;

  /** Takes the seconds that the last frame took, and gives the pixel ratio for the next. */
  pixelRatio(step: number, cssPixels: number): number {
    const full = Math.min(devicePixelRatio, 2);
    if (SHARP) return full;
    this.frames.push(step);
    if (this.frames.length >= 3 && this.frames.reduce((a, b) => a + b) >= WINDOW) this.judge();
    this.scale = Math.min(1, Math.max(this.scale, Math.sqrt(FEWEST_PIXELS / cssPixels) / full));
    return full * this.scale;
  }

  private judge(): void {
    // The median, since compiling shaders or a hidden tab makes for single long frames.
    const typical = this.frames.toSorted((a, b) => a - b)[this.frames.length >> 1] ?? 0;
    this.frames = [];
    this.quickWindows = typical < QUICK_FRAME ? this.quickWindows + 1 : 0;
    if (typical > SLOW_FRAME) {
      this.scale *= Math.min(FACTOR, Math.sqrt(SLOW_FRAME / typical));
    } else if (this.quickWindows >= QUICK_WINDOWS_TO_RISE) {
      this.scale /= FACTOR;
      this.quickWindows = 0;
    }
  }
}

/** Without a graphics card, drawing takes the cores that tracking or replying needs. Then it skips frames. */
export class Pacer {
  private readonly isSoftware = !HAS_GRAPHICS_CARD;
  private waited = 0;
  /** The longest frame since the last drawing, which is about what that cost. */
  private cost = 0;

  /** The seconds since the last drawing, if the next is due. */
  due(step: number, isSparing: boolean): number | null {
    this.waited += step;
    this.cost = Math.max(this.cost, step);
    const { waited } = this;
    const pause = isSparing && this.isSoftware ? Math.min(this.cost / SPARING_SHARE, LONGEST_PAUSE) : 0;
    if (waited < pause) return null;
    this.waited = this.cost = 0;
    return waited;
  }
}
