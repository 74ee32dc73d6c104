/** What the visitor has chosen for the next run. It lives in the address, so a link restores it. */
import { computed, effect, signal } from "@preact/signals";
import { catalogue } from "../engine/prebuilt";
import { route, setRoute, type Values } from "../route";

export const active = computed(() => ["evolve", "champion"].includes(route.value.page));

/** The address as it last was on this page, so that a visit to another changes nothing here. */
const own = signal<typeof route.value>({ page: "evolve", values: {}, href: "" });
effect(() => {
  if (active.value) own.value = route.value;
});

export const link = computed(() => (own.value.page === "champion" ? own.value.href : null));
/** The champion that Python last opened, from a link or as a parent. */
export const brought = signal<{ source: string; task: string; heirs: string[] } | null>(null);
export const values = computed((): Values => {
  if (!link.value) return own.value.values;
  return brought.value?.source === link.value ? { task: brought.value.task } : {};
});
/** The champion to evolve further, if any. */
export const parent = computed((): string | null => values.value.from ?? null);

function chosen(options: object, name = ""): string {
  return Object.hasOwn(options, name) ? name : Object.keys(options)[0];
}
/** One name may stand for a preset on each of several tasks. */
export const preset = computed(() => {
  const named = catalogue.presets.filter(({ name }) => name === values.value.preset);
  return named.find((each) => each.task === values.value.task) ?? named.at(0);
});
export const task = computed(() => {
  const inherited = brought.value?.source === parent.value ? brought.value.task : undefined;
  return chosen(catalogue.tasks, values.value.task ?? inherited ?? preset.value?.task);
});
/** The learners that can work on the task, and on the parent if there is one. */
export const learners = computed(() => {
  const heirs = brought.value?.source === parent.value ? brought.value.heirs : [];
  const names = heirs.length ? heirs : Object.keys(catalogue.tasks[task.value].learners);
  return Object.fromEntries(names.map((name) => [name, catalogue.learners[name]]));
});
export const learner = computed(() =>
  chosen(learners.value, values.value.learner ?? preset.value?.learner),
);

/** The settings on offer, with the defaults that this task, learner and preset give them. */
export const groups = computed(() => {
  const plant = catalogue.tasks[task.value];
  const method = catalogue.learners[learner.value];
  const defaults: Values = {
    ...plant.learners[learner.value],
    ...(preset.value && { until: "solved", ...preset.value.values[learner.value] }),
    seed: "random",
  };
  const fields = {
    [method.title]: method.fields,
    [plant.title]: plant.fields,
    Run: catalogue.fields,
  };
  return Object.entries(fields).map(([legend, list]) => ({
    legend,
    fields: list.map((field) => ({ ...field, default: defaults[field.name] ?? field.default })),
  }));
});

/** A setting's value for the next run. */
export function setting(name: string): string | undefined {
  const declared = groups.value.flatMap(({ fields }) => fields).find((f) => f.name === name);
  return values.value[name] ?? declared?.default;
}

/** An empty value returns a setting to its default. */
export function change(name: string, value: string): void {
  const next = { ...values.value, [name]: value };
  const [method, plant] = groups.value.map(({ fields }) => fields.map((field) => field.name));
  // Another task or learner has other settings, and other defaults for those it shares.
  const dropped: string[] = [];
  if (name === "task") {
    dropped.push(...plant, "from", "preset", "curriculum", "milestone");
    if (next.until === "milestone") dropped.push("until");
    if (!(learner.value in catalogue.tasks[value].learners)) dropped.push("learner");
  }
  if (name === "learner" || dropped.includes("preset")) dropped.push(...method);
  if (name === "learner") [next.task, next.preset] = [task.value, ""];
  const kept = Object.entries(next).filter(([key]) => !dropped.includes(key));
  setRoute("evolve", Object.fromEntries(kept));
}

export function choosePreset(chosen?: { name: string; task: string }): void {
  const { seed } = values.value;
  setRoute("evolve", { task: chosen?.task ?? task.value, preset: chosen?.name ?? "", seed });
}

export function resetSettings(): void {
  const { preset } = values.value;
  setRoute("evolve", { task: task.value, learner: preset ? "" : learner.value, preset });
}
