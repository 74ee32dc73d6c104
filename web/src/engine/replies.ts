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

type Values = Record<string, string>;

export interface TaskCard {
  title: string;
  goal: string;
  fields: Field[];
  /** Those that can work on it, its default first, with the defaults that it gives them. */
  learners: Record<string, Values>;
  /** The names of its charted results, and of all of them. */
  shares: string[];
  results: string[];
}

export interface Catalogue {
  tasks: Record<string, TaskCard>;
  learners: Record<string, { title: string; summary: string; fields: Field[] }>;
  presets: Record<
    string,
    Record<"title" | "story" | "task" | "learner", string> & { values: Values }
  >;
  fields: Field[];
  chaos: Field[];
  play: Field[];
}

/** From, to and weight. Nodes are numbered inputs first, then hidden units, then outputs. */
export type Edge = [number, number, number];

export interface Wiring {
  edges: Edge[];
  /** Where each input's boxes begin, and each action's worth in each box. */
  table: { cuts: number[][]; values: number[][] } | null;
}

export interface Scene extends Wiring {
  task: string;
  form: "chain" | "poles";
  /** Where each part of a pendulum's frame starts: see `layout` in simulation/stage.py. */
  layout: Record<"up" | "nodes" | "physical" | "command" | "pushes" | "size", number>;
  dt: number;
  /** Seconds of the tip's path to draw. */
  trail: number;
  /** Zero for a fixed pivot. */
  rail: number;
  lengths: number[];
  masses: number[];
  inputs: string[];
  hidden: number;
  /** Names for the hidden units that hold an internal state. */
  labels: Record<number, string>;
  /** Each command's unit. */
  outputs: Values;
  states: string[];
  generation?: number;
}

export interface Figure {
  label: string;
  value: string;
  meaning: string;
}

export interface Report {
  state: "running" | "paused" | "finished";
  task: string;
  seed: number;
  trains: boolean;
  /** The preset's own goal, in words. */
  milestone: string | null;
  seconds_to_milestone: number | null;
  /** How far along its curriculum it is, from 0 to 1. */
  level: number | null;
  solved: boolean;
  seconds_to_solved: number | null;
  seconds: number;
  simulated: number;
  generations: number;
  steps: number;
  polished: number;
  crowned: number | null;
  figures: Figure[];
  /** Only when the lead has changed. */
  wiring: Wiring | null;
  /** Columns: generation, best, median. */
  scores: number[][];
  /** Columns: generation, and the task's shares. */
  validation: number[][];
  /** Columns that go with the generations of `scores`. */
  gauges: { title: string; unit: string; values: Record<string, number[]>; stacked: boolean }[];
  restarts: number[];
  promotions: number[];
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

export type Card = Recording &
  Record<"name" | "title" | "story" | "command", string> & {
    /** The one that can take it further, if any. */
    learner: string | null;
  };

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
  /** The names of the settings that this champion offers. */
  world: string[];
  gains: string[];
  problems: string[];
  learner: string | null;
  doubt: string | null;
  scene: Scene;
}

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
  "evolve.measure"(): Figure[];
  "evolve.verify"(): boolean;
  "evolve.promote"(by: number): null;
  "evolve.link"(site: string): string;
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
