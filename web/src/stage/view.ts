/** Maps between the stage's metres (y up, the rail's centre at zero) and its CSS pixels. */
import type { RefObject } from "preact";
import type { Hand, Scene } from "../engine/replies";
import { reach } from "./player";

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

/** Fits a scene into a box. `margin` is the room past the rail's ends, as a share of its reach. */
export function viewOf(scene: Scene, box: View["box"], margin: number): View {
  const far = reach(scene);
  // Poles never hang, so their rail lies low.
  if (scene.form === "poles") {
    return new View([box[0], box[1] + 0.2 * box[3], box[2], box[3]], scene.rail + 0.2, far);
  }
  return new View(box, scene.rail ? scene.rail + margin * far : 1.18 * far, 1.18 * far);
}

export const subject = ({ form }: Scene) =>
  form === "street" ? "A figure that swings down a street." : "A pendulum.";

export type Link = [from: Point, to: Point];

/** Each link of the pendulum whose fields start at `at`. */
export function links(scene: Scene, frame: Float64Array, at = 0): Link[] {
  const end = (i: number): Point => [frame[at + 1 + 2 * i], frame[at + 2 + 2 * i]];
  const chained = scene.form === "chain";
  return scene.lengths.map((_, i) => [chained && i ? end(i - 1) : [frame[at], 0], end(i)]);
}

export function heldPoint(all: Link[], { link, along }: Hand): Point {
  const [[ax, ay], [bx, by]] = all[link];
  return [ax + along * (bx - ax), ay + along * (by - ay)];
}

/** The hold on the link nearest to a point, if one is within `range` metres. */
export function grab(all: Link[], [x, y]: Point, range: number): Hand | null {
  let nearest: Hand | null = null;
  for (const [link, [[ax, ay], [bx, by]]] of all.entries()) {
    const share = ((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / ((bx - ax) ** 2 + (by - ay) ** 2);
    const hand = { link, along: Math.min(Math.max(share, 0), 1), x, y };
    const [px, py] = heldPoint(all, hand);
    const distance = Math.hypot(px - x, py - y);
    if (distance < range) [nearest, range] = [hand, distance];
  }
  return nearest;
}
