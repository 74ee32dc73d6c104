/** Plays frames in real time, asking their source for more just ahead of need. */
import { signal } from "@preact/signals";
import type { Hand, Scene } from "../engine/replies";
import { prefersStillness } from "../theme";

/** Frames as (steps, pendulums, fields). `Scene.layout` says what the fields are. */
export type Source = (steps: number) => Promise<Float64Array>;

export const RECENT_SECONDS = 8;
/** Where between two steps a frame is drawn, to begin with. The later, the sooner input shows. */
const PHASE = 0.7;

/** The pendulum's full length, in metres. */
export const reach = (scene: Scene) =>
  scene.lengths.reduce((a, b) => (scene.form === "poles" ? Math.max(a, b) : a + b), 0) || 1;

/** What one pendulum has done. Times are in steps. */
export class Track {
  /** Its tip, oldest first. */
  trail: [number, number][] = [];
  up = 0;
  longestUp = 0;
  totalUp = 0;
}

export class Player {
  readonly scene;
  readonly moving = signal(!prefersStillness());
  /** Simulated seconds in a real one. */
  speed = 1;
  /** Seconds of frames to keep in hand, for a source that is busy. A hand cannot wait for them. */
  reserve = 0;
  /** What to draw: between two of the source's frames, since screens keep their own pace. */
  frame?: Float64Array;
  /** The real time since the last frame was drawn, in seconds. */
  elapsed = 0;
  hand: Hand | null = null;
  step = 0;
  /** Of the first two pendulums. */
  tracks = [new Track(), new Track()];
  /** The last few seconds of frames. */
  recent: { seconds: number; frame: Float64Array }[] = [];
  onStep?: () => void;
  private source?: Source;
  private queue: Float64Array[] = [];
  private between = PHASE;
  private asking = false;

  constructor(scene: Scene) {
    this.scene = signal(scene);
  }

  /** The step that `frame` is moving on from, for whatever cannot be drawn half way. */
  get lastStep(): Float64Array | undefined {
    return this.queue[0];
  }

  /** Whether there are ghosts. */
  get haunted(): boolean {
    return (this.frame?.length ?? 0) > this.scene.peek().layout.size;
  }

  /** Stops asking the present source, and holds the picture. */
  detach(): void {
    this.source = undefined;
  }

  /** Starts a new scene, `skip` steps in. */
  show(scene: Scene, source: Source, skip = 0): void {
    if (!skip) this.tracks = [new Track(), new Track()];
    [this.queue, this.between, this.step, this.hand] = [[], PHASE, skip + 1, null];
    this.recent = [];
    if (scene.layout.size !== this.scene.peek().layout.size) this.frame = undefined;
    this.scene.value = scene;
    this.source = (steps) => source(steps); // a new identity for each scene
    void this.request(skip + 2, skip);
  }

  /** Moves on by `seconds` of real time, or less if the source cannot keep up. */
  advance(seconds: number): void {
    const scene = this.scene.peek();
    const steps = this.moving.peek() ? (Math.min(seconds, 0.1) * this.speed) / scene.dt : 0;
    this.between += steps;
    this.elapsed = seconds;
    while (this.between >= 1 && this.queue.length > 1) this.pass(scene);
    if (this.between >= 1) this.between = PHASE;

    const reserve = this.hand ? 0 : Math.ceil(this.reserve / scene.dt);
    const missing = Math.floor(this.between + 1.1 * steps) + 2 - this.queue.length;
    if (!this.asking && missing + reserve / 2 > 0) void this.request(missing + reserve);

    const [from, to = from] = this.queue;
    if (!from) return;
    const { size } = scene.layout;
    if (this.frame?.length !== from.length) this.frame = new Float64Array(from.length);
    this.frame.set(from);
    for (let at = 0; at < from.length; at += size) {
      // A pendulum that starts again must not be smeared across the gap.
      if (jumps(scene, from, to, at)) continue;
      for (let i = at; i < at + size; i++) this.frame[i] += this.between * (to[i] - from[i]);
    }
  }

  private pass(scene: Scene): void {
    const old = this.queue.shift()!;
    const [now] = this.queue;
    this.between -= 1;
    this.step += 1;
    this.tracks.forEach((track, lane) => {
      const at = lane * scene.layout.size;
      const up = at + scene.layout.up;
      track.up = now[up] ? track.up + 1 : 0;
      track.totalUp += now[up] ? 1 : 0;
      track.longestUp = Math.max(track.longestUp, track.up);
      if (jumps(scene, old, now, at)) track.trail = [];
      track.trail.push([now[up - 2], now[up - 1]]);
      if (track.trail.length > scene.trail / scene.dt) track.trail.shift();
    });
    this.recent.push({
      seconds: (this.step - 1) * scene.dt,
      frame: now.slice(0, scene.layout.size),
    });
    if (this.recent.length > RECENT_SECONDS / scene.dt) this.recent.shift();
    this.onStep?.();
  }

  private async request(steps: number, skip = 0): Promise<void> {
    const { source } = this;
    if (!source) return;
    this.asking = true;
    const frames = await source(steps);
    if (source !== this.source) return;
    this.asking = false;
    const size = frames.length / steps;
    for (let i = skip; i < steps; i++) this.queue.push(frames.subarray(i * size, (i + 1) * size));
  }
}

/** Plays recorded frames round and round. Fields that were not recorded are zero. */
export function looped(scene: Scene, recording: number[][]): Source {
  const { size } = scene.layout;
  let next = 0;
  return (steps) => {
    const frames = new Float64Array(steps * size);
    for (let i = 0; i < steps; i++) frames.set(recording[next++ % recording.length], i * size);
    return Promise.resolve(frames);
  };
}

/** Whether the pendulum at `at` left the stage, or moved too far in a step to have swung there. */
function jumps(scene: Scene, from: Float64Array, to: Float64Array, at: number): boolean {
  if (scene.form === "street") return !(to[at] > from[at] - 4);
  const { up } = scene.layout;
  const limit = (scene.form === "poles" ? 0.12 : 0.4 * Math.max(30 * scene.dt, 1)) * reach(scene);
  return [0, up - 2, up - 1].some((i) => !(Math.abs(to[at + i] - from[at + i]) < limit));
}
