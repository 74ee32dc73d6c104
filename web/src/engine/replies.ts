/** What Python says. The other side is py_core/upswing/browser. */

export interface Field {
  name: string;
  default: string;
  help: string;
  unit: string;
  accepts: string;
  choices: string[];
}

export interface Catalogue {
  tasks: Record<
    string,
    { title: string; fields: Field[]; defaults: Record<string, Record<string, number>> }
  >;
  learners: Record<string, { title: string; summary: string; fields: Field[] }>;
  fields: Field[];
}

/** From, to and weight. Nodes are numbered inputs first, then hidden units, then outputs. */
export type Edge = [number, number, number];

export interface Scene {
  title: string;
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
  scores: (number | null)[];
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
  "evolve.open"(link: string | null): Scene;
  "evolve.measure"(): { figures: Figure[]; solved: boolean };
  "evolve.share"(site: string): Shared;
  "evolve.play"(steps: number, hand: Hand | null): Float64Array;
}
