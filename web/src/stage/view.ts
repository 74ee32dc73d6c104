/** Maps between the stage's metres (y up, the rail's centre at zero) and its CSS pixels. */
import type { Hand, Scene } from "../engine/replies";
import { reach } from "./player";

export type Point = [x: number, y: number];

export class View {
  readonly scale: number;

  constructor(
    scene: Scene,
    readonly width: number,
    readonly height: number,
  ) {
    const length = reach(scene);
    this.scale = Math.min(width / (2 * scene.rail + 0.5 * length), height / (2.36 * length));
  }

  x = (metres: number) => this.width / 2 + metres * this.scale;
  y = (metres: number) => this.height / 2 - metres * this.scale;

  metres(x: number, y: number): Point {
    return [(x - this.width / 2) / this.scale, (this.height / 2 - y) / this.scale];
  }
}

/** The pivot and then each mass of the pendulum whose fields start at `at`. */
export function joints(scene: Scene, frame: Float64Array, at = 0): Point[] {
  const masses = scene.lengths.map((_, i): Point => [frame[at + 1 + 2 * i], frame[at + 2 + 2 * i]]);
  return [[frame[at], 0], ...masses];
}

export function heldPoint(points: Point[], { link, along }: Hand): Point {
  const [[ax, ay], [bx, by]] = points.slice(link);
  return [ax + along * (bx - ax), ay + along * (by - ay)];
}

/** The hold on the link nearest to a point, if one is within `range` metres. */
export function grab(points: Point[], [x, y]: Point, range: number): Hand | null {
  let nearest: Hand | null = null;
  for (let link = 0; link < points.length - 1; link++) {
    const [[ax, ay], [bx, by]] = points.slice(link);
    const share = ((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / ((bx - ax) ** 2 + (by - ay) ** 2);
    const hand = { link, along: Math.min(Math.max(share, 0), 1), x, y };
    const [px, py] = heldPoint(points, hand);
    const distance = Math.hypot(px - x, py - y);
    if (distance < range) [nearest, range] = [hand, distance];
  }
  return nearest;
}
