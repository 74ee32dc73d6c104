/** Draws a crowd: a few pendulums whole, a multitude as trails, or a swarm on its rail. */
import type { ChaosSetup } from "../engine/replies";
import { drawRail } from "../stage/draw";
import { disc, line, type Pen, trail } from "../stage/pen";
import { type Point, View } from "../stage/view";
import type { Colours } from "../theme";
import { Glow } from "./glow";
import type { Stretch } from "./motion";
import { colourAt } from "./palettes";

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
    const { shown, rail, settings } = setup;
    const count = stretch.from.length / shown;
    const colourOf = (place: number) => `rgb(${colourAt(settings.palette, place).join()})`;
    const unit = Math.max((this.view.scale * setup.reach) / 260, 0.6);
    if (rail === null && shown === 2 * settings.links && count <= setup.armsUpTo) {
      const all = Array.from({ length: count }, (_, i) => pointsOf(stretch, i * shown, shown));
      this.remember(now, all, settings.trail);
      all.forEach((points, i) => {
        const colour = colourOf(count > 1 ? 0.12 + (0.8 * i) / (count - 1) : 0.8);
        const path = [...this.past.map(({ tips }) => tips[i]), points.at(-1)!];
        trail(pen, this.view, path, Array<string>(TRAIL_PARTS).fill(colour), 0.8 * unit);
      });
      all.forEach((points, i) => {
        const colour = colourOf(count > 1 ? 0.12 + (0.8 * i) / (count - 1) : 0.8);
        // The first is drawn widest, so that all can be seen while they agree.
        this.drawArms(
          pen,
          [[0, 0], ...points],
          colour,
          unit * (1.5 - (0.85 * i) / Math.max(count - 1, 1)),
        );
      });
    } else {
      this.drawGlow(pen, stretch, setup, colours);
    }
    if (rail !== null) this.drawSwarm(pen, stretch, setup, unit, colours);
    else this.drawPivot(pen, colours);
  }

  drawArms(pen: Pen, points: Point[], colour: string, unit: number): void {
    pen.strokeStyle = pen.fillStyle = colour;
    line(pen, this.view, points, 4.5 * unit);
    for (const point of points.slice(1)) disc(pen, this.view, point, 11 * unit);
  }

  private drawPivot(pen: Pen, colours: Colours): void {
    pen.fillStyle = colours.text;
    disc(pen, this.view, [0, 0], 3.5);
  }

  private remember(now: number, all: Point[][], seconds: number): void {
    if (now - (this.past.at(-1)?.seconds ?? -1) > 1 / 125) {
      this.past.push({ seconds: now, tips: all.map((points) => points.at(-1)!) });
    }
    this.past.splice(
      0,
      Math.max(
        0,
        this.past.findIndex((each) => each.seconds >= now - seconds),
      ),
    );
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
      this.glow = new Glow(width, height, scale);
    }
    if (stretch.seconds) {
      // Ink enough that a well-mixed crowd neither vanishes nor floods, whatever its size.
      const crowding = (stretch.from.length / shown) * (settings.trail + 0.1);
      const strength = Math.min(1.2, ((2.1 * reach * scale) / crowding / (rail ? 2.5 : 1)) * 1.3);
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
      const colour = `rgb(${colourAt(settings.palette, k / drawn).join()})`;
      this.drawArms(pen, [[from[at] + b * (to[at] - from[at]), 0], ...points], colour, 0.3 * unit);
    }
    pen.globalAlpha = 1;
  }
}

function pointsOf({ from, to, b }: Stretch, at: number, fields: number): Point[] {
  const now = (i: number) => from[at + i] + b * (to[at + i] - from[at + i]);
  return Array.from({ length: fields / 2 }, (_, i) => [now(2 * i), now(2 * i + 1)]);
}
