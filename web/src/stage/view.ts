/** Maps between the stage's metres (y up, the rail's centre at zero) and its CSS pixels. */
import type { RefObject } from "preact";
import type { Hand, Scene } from "../engine/replies";

export type Point = [x: number, y: number];

export class View {
  /** Pixels a metre. */
  readonly scale: number;

  /** Fits so many metres `across` and `up`, each way from the origin, into a box. */
  constructor(
    readonly box: [left: number, top: number, width: number, height: number],
    across: number,
    up: number,
  ) {
    this.scale = Math.min(box[2] / across, box[3] / up) / 2;
  }

  x = (metres: number) => this.box[0] + this.box[2] / 2 + metres * this.scale;
  y = (metres: number) => this.box[1] + this.box[3] / 2 - metres * this.scale;
}

/** Says where a pointer or a touch is, in metres. */
export type Pointing = (event: { clientX: number; clientY: number }) => {
  at: Point;
  scale: number;
};

export function pointing(
  canvas: RefObject<HTMLCanvasElement | null>,
  view: { current: View },
): Pointing {
  return ({ clientX, clientY }) => {
    const { left, top } = canvas.current!.getBoundingClientRect();
    const { x, y, scale } = view.current;
    return { at: [(clientX - left - x(0)) / scale, (y(0) - clientY + top) / scale], scale };
  };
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
