/** The Compare page's state. A race outlives a visit to another page, and waits meanwhile. */
import { computed, effect, signal, untracked } from "@preact/signals";
import { ask, ready, type Refusal } from "../engine/client";
import { catalogue } from "../engine/prebuilt";
import type { Entrant, RaceReport, Study } from "../engine/replies";
import { route, siteUrl } from "../route";

const REPORT_MILLISECONDS = 300;
const FIELD = 3;

export const state = signal<"idle" | "running" | "paused" | "finished">("idle");
export const report = signal<RaceReport | null>(null);
export const against = signal("seconds");
export const champions = signal<Entrant[]>([]);
export const study = signal<Study | null>(null);
export const problem = signal("");

export const task = computed(() => {
  const name = route.value.values.task;
  return Object.hasOwn(catalogue.tasks, name) ? name : Object.keys(catalogue.tasks)[0];
});
export const offered = computed(() => catalogue.compare.entrants[task.value]);
export const learners = computed(
  () => route.value.values.learners?.split(",") ?? offered.value.slice(0, FIELD),
);

let epoch = 0;

export async function start(): Promise<void> {
  try {
    await ask("compare.start", { ...route.value.values, learners: learners.value.join() });
  } catch (refusal) {
    return void (problem.value = (refusal as Refusal).message);
  }
  const mine = ++epoch;
  [problem.value, champions.value, state.value] = ["", [], "running"];
  let over = false;
  void ask("compare.carry_out").then(() => (over = true));
  while (mine === epoch && !over) {
    if (state.peek() === "running") await refresh();
    await new Promise((resolve) => setTimeout(resolve, REPORT_MILLISECONDS));
  }
  if (mine === epoch) await settle("finished");
}

export async function pause(paused: boolean): Promise<void> {
  await ask("compare.pause", paused);
  if (paused) await settle("paused");
  else state.value = "running";
}

export async function refresh(): Promise<void> {
  report.value = await ask("compare.report", against.value);
}

export async function drawStudy(): Promise<void> {
  study.value = await ask("compare.study", study.value ? Math.floor(Math.random() * 1e5) : 0);
}

/** Champions are drawn only while no run is timed, since drawing takes from the same cores. */
async function settle(next: "paused" | "finished"): Promise<void> {
  const mine = epoch;
  state.value = next;
  await refresh();
  const best = await ask("compare.champions", siteUrl());
  if (mine === epoch) champions.value = best;
}

effect(() => {
  if (route.value.page !== "compare" && state.value === "running") void pause(true);
});

effect(() => {
  if (!ready.value) untracked(() => ([state.value, epoch] = ["idle", epoch + 1]));
});
