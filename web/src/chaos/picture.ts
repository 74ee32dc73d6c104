/** Draws a crowd: a few pendulums whole, a multitude as trails, or a swarm on its rail. */
import type { ChaosSetup } from "../engine/replies";
import { drawRail } from "../stage/draw";
import { disc, line, type Pen, trail } from "../stage/pen";
import { type Point, View } from "../stage/view";
import type { Colours } from "../theme";
import { Glow } from "./glow";
import type { Stretch } from "./motion";
import { cssColour } from "./palettes";

/** Pixels in the trails' buffer. A denser screen gets them stretched, under arms that stay sharp. */
const MOST_PIXELS = 1_200_000;
const SWARM_ARMS = 40;
const TRAIL_PARTS = 14;

export class Picture {
  view = new View([0, 0, 1, 1], 1, 1);
  /** How many of a swarm are up. */
  up = 0;
  private glow?: Glow;
  private past: { seconds: number; tips: Point[] }[] = [];

  clear(): void {
    this.glow?.clear();
    this.past = [];
  }

  /** Empties the canvas and fits the view to it. */
  prepare(pen: Pen, width: number, height: number, setup: ChaosSetup, colours: Colours): void {
    const { reach, rail } = setup;
    this.view = new View(
      [0, 0, width, height],
      rail ? rail + 0.7 * reach : 1.06 * reach,
      1.06 * reach,
    );
    pen.fillStyle = colours.stage;
    pen.fillRect(0, 0, width, height);
    pen.lineCap = pen.lineJoin = "round";
  }

  draw(pen: Pen, stretch: Stretch, now: number, setup: ChaosSetup, colours: Colours): void {
    const unit = Math.max((this.view.scale * setup.reach) / 260, 0.6);
    const few = !setup.rail && setup.settings.count <= setup.armsUpTo;
    if (few) this.drawFew(pen, stretch, now, setup, unit);
    else this.drawGlow(pen, stretch, setup, colours);
    if (setup.rail) return this.drawSwarm(pen, stretch, setup, unit, colours);
    pen.fillStyle = colours.text;
    disc(pen, this.view, [0, 0], 3.5);
  }

  drawArms(pen: Pen, points: Point[], colour: string, unit: number): void {
    pen.strokeStyle = pen.fillStyle = colour;
    line(pen, this.view, points, 4.5 * unit);
    for (const point of points.slice(1)) disc(pen, this.view, point, 11 * unit);
  }

  private drawFew(pen: Pen, stretch: Stretch, now: number, setup: ChaosSetup, unit: number): void {
    const { shown, settings } = setup;
    const all = Array.from({ length: settings.count }, (_, i) => {
      const place = i / Math.max(settings.count - 1, 1);
      const colour = cssColour(settings.palette, 0.12 + 0.8 * place);
      return { points: pointsOf(stretch, i * shown, shown), place, colour };
    });
    const tips = all.map(({ points }) => points.at(-1)!);
    if (now - (this.past.at(-1)?.seconds ?? -1) > 1 / 125) this.past.push({ seconds: now, tips });
    this.past = this.past.filter(({ seconds }) => seconds >= now - settings.trail);

    all.forEach(({ colour }, i) => {
      const path = [...this.past.map((each) => each.tips[i]), tips[i]];
      trail(pen, this.view, path, Array<string>(TRAIL_PARTS).fill(colour), 0.8 * unit);
    });
    // The first is drawn widest, so that all can be seen while they agree.
    for (const { points, place, colour } of all) {
      this.drawArms(pen, [[0, 0], ...points], colour, unit * (1.5 - 0.85 * place));
    }
  }

  private drawGlow(pen: Pen, stretch: Stretch, setup: ChaosSetup, colours: Colours): void {
    const { view } = this;
    const { shown, reach, rail, settings } = setup;
    const wide = Math.min(2 * ((rail ?? 0) + 1.06 * reach) * view.scale, view.box[2]);
    const high = 2.12 * reach * view.scale;
    const density = Math.min(devicePixelRatio, Math.sqrt(MOST_PIXELS / (wide * high)));
    const [width, height] = [wide, high].map((size) => Math.max(2, Math.floor(size * density)));
    const scale = view.scale * density;
    if (this.glow?.width !== width || this.glow.height !== height || this.glow.scale !== scale) {
      const old = this.glow;
      this.glow = new Glow(width, height, scale);
      if (old) this.glow.inherit(old);
    }
    if (stretch.seconds) {
      // Ink enough that a well-mixed crowd neither vanishes nor floods, whatever its size.
      const crowding = (stretch.from.length / shown) * (settings.trail + 0.1);
      const strength = Math.min(1.2, ((rail ? 1.1 : 2.7) * reach * scale) / crowding);
      this.glow.paint(stretch, shown, shown - (rail ? 3 : 2), strength);
    }
    this.glow.render(stretch.seconds / settings.trail, settings.palette, colours.stage);
    const snap = (x: number) => Math.round(x * devicePixelRatio) / devicePixelRatio;
    const [w, h] = [width / density, height / density];
    pen.drawImage(this.glow.canvas, snap(view.x(0) - w / 2), snap(view.y(0) - h / 2), w, h);
  }

  private drawSwarm(
    pen: Pen,
    stretch: Stretch,
    setup: ChaosSetup,
    unit: number,
    colours: Colours,
  ): void {
    const { shown, rail, settings } = setup;
    const { from, to, b } = stretch;
    const count = to.length / shown;
    this.up = 0;
    for (let at = shown - 1; at < to.length; at += shown) this.up += to[at];

    drawRail(pen, this.view, rail!, 0.4, colours);
    const drawn = Math.min(count, SWARM_ARMS);
    pen.globalAlpha = 0.5;
    for (let k = 0; k < drawn; k++) {
      const at = shown * Math.floor((k * count) / drawn);
      const points = pointsOf(stretch, at + 1, shown - 2);
      const colour = cssColour(settings.palette, k / drawn);
      this.drawArms(pen, [[from[at] + b * (to[at] - from[at]), 0], ...points], colour, 0.3 * unit);
    }
    pen.globalAlpha = 1;
  }
}

function pointsOf({ from, to, b }: Stretch, at: number, fields: number): Point[] {
  const now = (i: number) => from[at + i] + b * (to[at + i] - from[at + i]);
  return Array.from({ length: fields / 2 }, (_, i) => [now(2 * i), now(2 * i + 1)]);
}
