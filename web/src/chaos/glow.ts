/**
 * Fading trails for any number of pendulums, in a pixel buffer of our own.
 *
 * Each pixel holds its ink, a weight, and that weight times the ink's place on the palette. Fading
 * these numbers reaches exactly zero; fading a canvas with a translucent fill leaves a grey ghost.
 */
import type { Stretch } from "./motion";
import { colourAt, mix, rgbOf } from "./palettes";

const HUES = 64;
const LEVELS = 512;
/** More ink than this looks no brighter, and would only take longer to fade. */
const FULL = 4;
const FAINTEST = FULL / LEVELS;
/** Dabs of ink in a frame. Within it trails are smooth lines; beyond it they are a fine mist. */
const DABS = 130_000;
const GOLDEN = 0.6180339887;

export class Glow {
  readonly canvas = document.createElement("canvas");
  private readonly pen = this.canvas.getContext("2d", { alpha: false })!;
  private readonly ink: Float32Array;
  private readonly image: ImageData;
  private readonly colours = new Uint32Array(HUES * LEVELS);
  private look = "";
  private jitter = 0;
  /** Old ink's say in a pixel's colour. Little lets lines cross unmixed; a mist needs it all. */
  private say = 1;

  /** `scale` is pixels a metre. The middle of the buffer is the origin. */
  constructor(
    readonly width: number,
    readonly height: number,
    readonly scale: number,
  ) {
    Object.assign(this.canvas, { width, height });
    this.ink = new Float32Array(3 * width * height);
    this.image = new ImageData(width, height);
  }

  /** Takes over the ink of a buffer of another size, so that a resize keeps the picture. */
  inherit(old: Glow): void {
    const ratio = old.scale / this.scale;
    for (let y = 0; y < this.height; y++) {
      const oldY = Math.floor((y - this.height / 2) * ratio + old.height / 2);
      for (let x = 0; x < this.width; x++) {
        const oldX = Math.floor((x - this.width / 2) * ratio + old.width / 2);
        if (oldX < 0 || oldY < 0 || oldX >= old.width || oldY >= old.height) continue;
        const [to, from] = [3 * (y * this.width + x), 3 * (oldY * old.width + oldX)];
        for (let i = 0; i < 3; i++) this.ink[to + i] = old.ink[from + i];
      }
    }
  }

  clear(): void {
    this.ink.fill(0);
  }

  /** Inks the paths of the points at field `tip` of each `size` fields. */
  paint({ from, to, a, b }: Stretch, size: number, tip: number, strength: number): void {
    const { ink, width, height, scale } = this;
    const count = from.length / size;
    const most = Math.max(1, Math.floor(DABS / count));
    const smooth = most >= 8;
    this.say = smooth ? 0.06 : 1;
    const [left, top, row] = [width / 2 - 0.5, height / 2 - 0.5, 3 * width];
    const hueStep = (HUES - 0.01) / count;
    let jitter = (this.jitter = (this.jitter + 0.377) % 1);
    for (let i = 0, at = tip; i < count; i++, at += size) {
      const wholeX = (to[at] - from[at]) * scale;
      const wholeY = (from[at + 1] - to[at + 1]) * scale;
      const dx = wholeX * (b - a);
      const dy = wholeY * (b - a);
      const length = Math.sqrt(dx * dx + dy * dy);
      const dabs = Math.min(most, (length | 0) + 1);
      const amount = (strength * (length + 0.3)) / dabs;
      const hue = (i + 0.5) * hueStep;
      // Each pendulum dabs at other places along its path, so that a crowd in step draws a line.
      jitter += jitter < 1 - GOLDEN ? GOLDEN : GOLDEN - 1;
      const stepX = dx / dabs;
      const stepY = dy / dabs;
      const phase = smooth ? 0.5 : jitter;
      let x = left + from[at] * scale + a * wholeX + phase * stepX;
      let y = top - from[at + 1] * scale + a * wholeY + phase * stepY;
      for (let dab = 0; dab < dabs; dab++, x += stepX, y += stepY) {
        if (!(x >= 0 && y >= 0 && x < width - 1 && y < height - 1)) continue;
        if (!smooth) {
          add(ink, ((y + 0.5) | 0) * row + 3 * ((x + 0.5) | 0), amount, hue);
          continue;
        }
        const p = (y | 0) * row + 3 * (x | 0);
        const across = x - (x | 0);
        const down = y - (y | 0);
        add(ink, p, amount * (1 - across) * (1 - down), hue);
        add(ink, p + 3, amount * across * (1 - down), hue);
        add(ink, p + row, amount * (1 - across) * down, hue);
        add(ink, p + row + 3, amount * across * down, hue);
      }
    }
  }

  /** Draws the ink on `canvas`, and ages it by this share of a trail's life. */
  render(age: number, palette: string, ground: string): void {
    this.mixColours(palette, ground);
    const { ink, colours } = this;
    const pixels = new Uint32Array(this.image.data.buffer);
    const keep = (FAINTEST / FULL) ** age;
    const { say } = this;
    const empty = colours[0];
    for (let i = 0, p = 0; i < pixels.length; i++, p += 3) {
      const amount = ink[p];
      if (amount === 0) {
        pixels[i] = empty;
        continue;
      }
      const hue = ink[p + 2] / ink[p + 1];
      const capped = amount < FULL ? amount : FULL;
      pixels[i] = colours[((capped * ((LEVELS - 1) / FULL)) | 0) * HUES + (hue & (HUES - 1))];
      const left = capped > FAINTEST / 8 ? capped * keep : 0;
      ink[p] = left;
      ink[p + 1] = left * say;
      ink[p + 2] = left * say * hue;
    }
    this.pen.putImageData(this.image, 0, 0);
  }

  private mixColours(palette: string, ground: string): void {
    if (this.look === palette + ground) return;
    this.look = palette + ground;
    const base = rgbOf(ground);
    const dark = base[1] < 128;
    const bytes = new Uint8ClampedArray(this.colours.buffer);
    for (let hue = 0; hue < HUES; hue++) {
      const pure = colourAt(palette, hue / (HUES - 1));
      for (let level = 0; level < LEVELS; level++) {
        const amount = (level * FULL) / (LEVELS - 1);
        // Thick ink glows on a dark ground, and deepens on a light one.
        const thick = mix(
          pure,
          dark ? [255, 255, 255] : [0, 0, 0],
          (0.3 * amount) / FULL + (dark ? 0 : 0.12),
        );
        bytes.set([...mix(base, thick, 1 - Math.exp(-2 * amount)), 255], 4 * (level * HUES + hue));
      }
    }
  }
}

function add(ink: Float32Array, pixel: number, amount: number, hue: number): void {
  ink[pixel] += amount;
  ink[pixel + 1] += amount;
  ink[pixel + 2] += amount * hue;
}
