/** Plays frames in real time, asking their source for more a little ahead of need. */
import { signal } from "@preact/signals";
import type { Hand, Scene } from "../engine/replies";

/** Frames as (steps, pendulums, fields): see py_core/upswing/simulation/stage.py. */
export type Source = (steps: number, hand: Hand | null) => Promise<Float64Array>;

const TRAIL_SECONDS = 1.4;
/** How far ahead to ask. A hand must be felt at once; otherwise fewer requests leave more CPU. */
const AHEAD = { held: 0.034, free: 0.16 };

/** Where things are in one pendulum's part of a frame. */
export function layout(scene: Scene) {
  const up = 1 + 2 * scene.lengths.length;
  const nodes = scene.inputs.length + scene.hidden + scene.outputs.length;
  return { tip: up - 2, up, nodes: up + 1, size: up + 1 + nodes };
}

/** The pendulum's full length, in metres. */
export const reach = (scene: Scene) => scene.lengths.reduce((a, b) => a + b);

export class Player {
  readonly scene;
  readonly moving = signal(!matchMedia("(prefers-reduced-motion: reduce)").matches);
  /** What to draw: between two of the source's frames, since screens keep their own pace. */
  frame?: Float64Array;
  /** The lead's tip, oldest first. */
  trail: [number, number][] = [];
  hand: Hand | null = null;
  /** Steps played, and how many of the last of them the lead has been up. */
  step = 0;
  stepsUp = 0;
  private queue: Float64Array[] = [];
  private between = 0;
  private asking = false;

  constructor(
    scene: Scene,
    private source: Source | null,
  ) {
    this.scene = signal(scene);
  }

  /** Stops asking the present source, and holds the picture. */
  detach(): void {
    this.source = null;
  }

  /** Starts a new scene, `skip` steps in. */
  show(scene: Scene, source: Source, skip = 0): void {
    if (!skip) [this.trail, this.stepsUp] = [[], 0];
    [this.queue, this.between, this.step, this.hand] = [[], 0, skip, null];
    if (layout(scene).size !== layout(this.scene.peek()).size) this.frame = undefined;
    this.scene.value = scene;
    this.source = (steps, hand) => source(steps, hand); // a new identity for each scene
    void this.request(skip + 2, skip);
  }

  /** Moves on by `seconds` of real time, or less if the source cannot keep up. */
  advance(seconds: number): void {
    const scene = this.scene.peek();
    const { dt } = scene;
    if (this.moving.peek() || this.hand) this.between += Math.min(seconds, 0.1) / dt;
    while (this.between >= 1 && this.queue.length > 2) this.pass(scene);
    this.between = Math.min(this.between, 1);

    const wanted = 2 + Math.ceil((this.hand ? AHEAD.held : AHEAD.free) / dt);
    const missing = wanted - this.queue.length;
    if (!this.asking && missing > (this.hand ? 0 : wanted / 2 - 1)) void this.request(missing);

    const [from, to] = this.queue;
    if (!to) return;
    // A pendulum that starts again jumps, and must not be smeared across the gap.
    const { size } = layout(scene);
    this.frame = from.slice();
    for (let at = 0; at < from.length; at += size) {
      if (jumps(scene, from, to, at)) continue;
      for (let i = at; i < at + size; i++) this.frame[i] += this.between * (to[i] - from[i]);
    }
  }

  private pass(scene: Scene): void {
    const { tip, up } = layout(scene);
    const old = this.queue.shift()!;
    const [now] = this.queue;
    this.between -= 1;
    this.step += 1;
    this.stepsUp = now[up] ? this.stepsUp + 1 : 0;
    if (jumps(scene, old, now, 0)) this.trail = [];
    this.trail.push([now[tip], now[tip + 1]]);
    if (this.trail.length > TRAIL_SECONDS / scene.dt) this.trail.shift();
  }

  private async request(steps: number, skip = 0): Promise<void> {
    const { source } = this;
    if (!source) return;
    this.asking = true;
    const frames = await source(steps, this.hand);
    if (source !== this.source) return;
    this.asking = false;
    const size = frames.length / steps;
    for (let i = skip; i < steps; i++) this.queue.push(frames.subarray(i * size, (i + 1) * size));
  }
}

/** Whether the pendulum at `at` left the stage, or moved too far in a step to have swung there. */
function jumps(scene: Scene, from: Float64Array, to: Float64Array, at: number): boolean {
  const { tip } = layout(scene);
  const limit = 0.4 * reach(scene);
  return [0, tip, tip + 1].some((i) => !(Math.abs(to[at + i] - from[at + i]) < limit));
}
