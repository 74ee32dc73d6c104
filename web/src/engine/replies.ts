/** What Python says. The other side is py_core/upswing/browser. */

export interface Field {
  name: string;
  default: string;
  help: string;
  unit: string;
  accepts: string;
  choices: string[];
  low: number;
  high: number;
  whole: boolean;
}

export interface Catalogue {
  tasks: Record<
    string,
    { title: string; fields: Field[]; defaults: Record<string, Record<string, number>> }
  >;
  learners: Record<string, { title: string; summary: string; fields: Field[] }>;
  fields: Field[];
  chaos: Field[];
  play: Field[];
}

/** From, to and weight. Nodes are numbered inputs first, then hidden units, then outputs. */
export type Edge = [number, number, number];

export interface Scene {
  task: string;
  /** Where each part of a pendulum's frame starts: see `layout` in simulation/stage.py. */
  layout: Record<"up" | "nodes" | "physical" | "command" | "pushes" | "size", number>;
  dt: number;
  rail: number;
  lengths: number[];
  masses: number[];
  inputs: string[];
  hidden: number;
  outputs: string[];
  edges: Edge[];
  generation?: number;
}

export interface Figure {
  label: string;
  value: string;
  meaning: string;
}

export interface Report {
  state: "running" | "paused" | "finished";
  seed: number;
  solved: boolean;
  seconds_to_solved: number | null;
  seconds: number;
  simulated: number;
  generations: number;
  steps: number;
  polished: number;
  crowned: number | null;
  figures: Figure[];
  edges: Edge[] | null;
  /** Columns: generation, best, median. */
  scores: number[][];
  /** Columns: generation, recovery, from hanging. */
  validation: number[][];
  restarts: number[];
}

export interface Breeding {
  scores: number[];
  selected: number[];
  elites: number;
  /** `genes` holds the first parent's, the second's and the child's. */
  children: { parents: number[]; genes: number[][]; fromSecond: boolean[]; mutated: boolean[] }[];
}

export interface Shared {
  task: string;
  link: string;
  file: string;
  python: string;
}

/** Holds the point `along` (0 to 1) a link, and pulls it toward (x, y), in metres. */
export interface Hand {
  link: number;
  along: number;
  x: number;
  y: number;
}

/** Where a person wants the cart (m) or, without a place, how fast (m/s). */
export interface Wish {
  speed: number;
  place: number | null;
}

export interface Recording {
  scene: Scene;
  frames: number[][];
}

export type Card = Recording & Record<"name" | "title" | "story" | "command", string>;

export type Settings = Record<string, string | number | number[]>;

export type ChaosSettings = Settings &
  Record<"count" | "links" | "spread" | "time_scale" | "trail" | "repeat", number> &
  Record<"angles" | "lengths", number[]> &
  Record<"mode" | "control" | "palette" | "integrator", string>;

export interface ChaosSetup {
  settings: ChaosSettings;
  problems: string[];
  /** Changes whenever the crowd must start again. */
  motion: string;
  /** Steps in a simulated second. */
  rate: number;
  /** Fields in each pendulum's part of a frame. */
  shown: number;
  armsUpTo: number;
  reach: number;
  /** Only a swarm has one. */
  rail: number | null;
}

export interface CrowdJobs {
  first: Uint8Array<ArrayBuffer>;
  jobs: { memory: Uint8Array<ArrayBuffer>; lanes: number; addresses: number[] }[];
  /** These three are missing without SIMD. */
  binary?: Uint8Array<ArrayBuffer>;
  fields?: number;
  width?: number;
}

export interface ChaosMeasures {
  seconds: number;
  /** Columns: seconds, metres. */
  separation: number[][];
  lyapunov: number;
  energy: number;
  drift: number;
}

export interface PlaySetup {
  settings: Settings & Record<"mode" | "controller" | "champion", string> & { time_scale: number };
  problems: string[];
  doubt: string | null;
  scene: Scene;
}

type Values = Record<string, string>;

export interface Requests {
  "evolve.check"(values: Values): null;
  "evolve.start"(values: Values, generations: number | null): null;
  "evolve.train"(): null;
  "evolve.pause"(): null;
  "evolve.resume"(generations: number | null): null;
  "evolve.report"(): Report;
  "evolve.breeding"(): Breeding | null;
  "evolve.follow"(): Scene;
  "evolve.replay"(generation: number): Scene;
  "evolve.warm"(values: Values): null;
  "evolve.open"(champion: string): Scene;
  "evolve.measure"(): { figures: Figure[]; solved: boolean };
  "evolve.share"(site: string): Shared;
  "evolve.play"(steps: number, hand: Hand | null): Float64Array;
  "chaos.configure"(values: Values): ChaosSetup;
  "chaos.start"(): CrowdJobs;
  "chaos.switch"(): Uint8Array;
  "chaos.advance"(steps: number): Float64Array;
  "chaos.measure"(seconds: number): ChaosMeasures | null;
  "play.configure"(values: Values, restart: boolean): PlaySetup;
  "play.play"(steps: number, hand: Hand | null, wish: Wish | null): Float64Array;
  "play.trajectory"(): string;
  "gallery.measure"(name: string): Figure[];
}
