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
  presets: (Record<"name" | "title" | "story" | "task" | "learner", string> & {
    /** What it sets, under each learner. */
    values: Record<string, Values>;
  })[];
  street: Record<"lots" | "behind" | "lot" | "halfWidth", number> & {
    at: Record<"speed" | "body" | "webs" | "roofs", number>;
  };
  fields: Field[];
  chaos: Field[];
  play: Field[];
  compare: { fields: Field[]; entrants: Record<string, string[]> };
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
  form: "chain" | "poles" | "street";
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
  /** A champion's own name, if it was opened and has one. */
  name?: string;
  /** And the learners that can take it further. */
  heirs?: string[];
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
  learner: string;
  trains: boolean;
  /** The preset's own goal, in words. */
  milestone: string | null;
  seconds_to_milestone: number | null;
  /** How far along its curriculum it is, from 0 to 1. */
  level: number | null;
  world: [{ gravity: number }, { drag: number }] | null;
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
  /** The generations that can be replayed. */
  kept: number[];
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
  c: string;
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

export interface RaceReport {
  task: string;
  done: number;
  runs: number;
  now: [learner: string, seed: number] | null;
  /** The headings, and a row for each learner. */
  table: string[][];
  grid: number[];
  /** Each learner's three quartiles. */
  curves: Record<string, (number | null)[][]>;
}

export type Entrant = Recording & { name: string; link: string; figures: Figure[] };

export interface Study {
  /** The time, and each controller's angle. */
  columns: Record<string, (number | null)[]>;
  csv: string;
}

export interface ReportCard {
  tests: Record<string, [unit: string, levels: number[], success: number[]]>;
  up_under_knocks: number;
  map_axes: [string, string];
  map: boolean[][];
}

export interface RunCard {
  name: string;
  task: string;
  /** The one that can take its champion further, if any. */
  learner?: string;
  generations: number;
  solved: boolean;
  over: boolean;
}

export interface Requests {
  "files.is_run"(): boolean;
  "files.link"(site: string, what: string): string;
  "files.check_name"(name: string): string;
  "files.named"(name: string): Uint8Array<ArrayBuffer>;
  "files.score"(source: string): string;
  "evolve.restore"(name: string | null, what: string): Values;
  "evolve.saved"(now: boolean): { file?: Uint8Array<ArrayBuffer>; card: RunCard };
  "evolve.explain"(discount: number): Record<string, number[]>;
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
  "evolve.report_card"(): ReportCard;
  "evolve.verify"(): boolean;
  "evolve.promote"(by: number): null;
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
  "compare.start"(values: Values): null;
  "compare.carry_out"(): null;
  "compare.pause"(paused: boolean): null;
  "compare.report"(against: string): RaceReport;
  "compare.champions"(site: string): Entrant[];
  "compare.csv"(): string;
  "compare.study"(seed: number): Study;
  "gallery.measure"(name: string): Figure[];
}
