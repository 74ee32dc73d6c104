/** What the visitor has chosen for the next run. It lives in the address, so a link restores it. */
import { computed, effect, signal } from "@preact/signals";
import { catalogue, gallery } from "../engine/prebuilt";
import { route, setRoute } from "../route";

export const active = computed(() => ["evolve", "champion"].includes(route.value.page));

/** The address as it last was on this page, so that a visit to another changes nothing here. */
const own = signal<typeof route.value>({ page: "evolve", values: {}, href: "" });
effect(() => {
  if (active.value) own.value = route.value;
});

export const link = computed(() => (own.value.page === "champion" ? own.value.href : null));
export const values = computed(() => (link.value ? {} : own.value.values));
/** The champion to evolve further, if any. */
export const parent = computed((): string | null => values.value.from ?? null);

function chosen(options: object, name = ""): string {
  return Object.hasOwn(options, name) ? name : Object.keys(options)[0];
}
export const task = computed(() => {
  const inherited = gallery.find(({ name }) => name === parent.value)?.scene.task;
  return chosen(catalogue.tasks, values.value.task ?? inherited);
});
export const learner = computed(() => chosen(catalogue.learners, values.value.learner));

/** The settings on offer, with the defaults that this task and learner give them. */
export const groups = computed(() => {
  const plant = catalogue.tasks[task.value];
  const method = catalogue.learners[learner.value];
  const defaults: Record<string, string | number> = {
    ...plant.defaults[learner.value],
    seed: "random",
  };
  const fields = {
    [method.title]: method.fields,
    [plant.title]: plant.fields,
    Run: catalogue.fields,
  };
  return Object.entries(fields).map(([legend, list]) => ({
    legend,
    fields: list.map((field) => ({
      ...field,
      default: String(defaults[field.name] ?? field.default),
    })),
  }));
});

/** An empty value returns a setting to its default. */
export function change(name: string, value: string): void {
  const next = { ...values.value, [name]: value };
  // Another task or learner has other settings, and other defaults for those it shares.
  const left = {
    task: ["lengths", "masses", "from"],
    learner: groups.value[0].fields.map((f) => f.name),
  };
  const dropped = name === "task" || name === "learner" ? left[name] : [];
  const kept = Object.entries(next).filter(([key]) => !dropped.includes(key));
  setRoute("evolve", Object.fromEntries(kept));
}

export function resetSettings(): void {
  setRoute("evolve", { task: task.value, learner: learner.value });
}
