/** The Evolve page's state, and what its controls do. Python does the work; this keeps in step. */
import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { ask, askWith, ready, type Refusal } from "../engine/client";
import { clip } from "../engine/prebuilt";
import type { Breeding, Figure, Report, Scene, Shared } from "../engine/replies";
import { setRoute, siteUrl, type Values } from "../route";
import { save, type StoredRun } from "../runs/store";
import { looped, Player, type Source } from "../stage/player";
import { active, brought, link, parent, setting, task, values } from "./choices";

const REPORT_MILLISECONDS = 200;
/** While Python trains, fewer and larger requests for frames leave it more time. */
const RESERVE_SECONDS = 0.14;

/** "waiting" is Evolve pressed before Python is ready. */
export const state = signal<"idle" | "waiting" | Report["state"]>("idle");
export const report = signal<Report | null>(null);
export const breeding = signal<Breeding | null>(null);
/** The earlier generation on the stage, if the slider is not at its end. */
export const replaying = signal<number | null>(null);
/** Whether the champion came in a link. */
export const visiting = signal(false);
export const measured = signal<Figure[] | null>(null);
/** Whether a champion that came in a link has been seen to solve its task. */
const verified = signal(false);
export const shared = signal<Shared | null>(null);
/** The visitor's own score function, if the next run is to use it. */
export const ownScore = signal<string | null>(null);
export const settingsOpen = signal(false);
export const problem = signal("");
export const player = new Player(clip.scene);

/** Where the present run is stored, once it has been. */
type Place = { id: string | null; code: string | null };
const stored = signal<Place | null>(null);
const storedId = signal<string | null>(null);
let saving = Promise.resolve();
/** The stored run that is being trained or is paused here. */
export const underWay = computed(() =>
  /running|paused/.test(state.value) ? storedId.value : null,
);

/** Rises with each run or opened champion, so that late replies about an older one are dropped. */
let epoch = 0;
let scenes = 0;
/** The link or name of the champion that Python has open. Null until it has one. */
let opened: string | null = null;
let following = false;

const live: Source = (steps) => ask("evolve.play", steps, player.hand);
const refused = (refusal: Refusal) => void (problem.value = refusal.message);

/** Starts a new run; with `generations`, one that pauses after so many. */
export async function evolve(generations: number | null = null): Promise<void> {
  if (!ready.value) return void (state.value = "waiting");
  const code = setting("sensors") === undefined ? null : ownScore.value;
  const asked: Values = { seed: String(Math.floor(Math.random() * 100_000)), ...values.value };
  await leaveRun();
  try {
    if (code !== null) asked.own_score = await ask("files.score", code);
    await ask("evolve.start", asked, generations);
  } catch (refusal) {
    if (state.value === "waiting") state.value = "idle";
    return refused(refusal as Refusal);
  }
  opened = parent.value ?? "";
  // The state must change before the address does, or the page would open that address's champion.
  const watching = carryOut("running", { id: null, code });
  if (link.value) setRoute("evolve", values.value);
  await watching;
}

/** Takes up a saved run: one from the list goes on at once, and one from a file waits. */
export async function restore(file: Uint8Array, what: string, from?: StoredRun): Promise<void> {
  await leaveRun();
  const settings = await askWith("evolve.restore", file, from?.name ?? null, what);
  const going = from !== undefined && !from.over;
  if (going) await ask("evolve.resume", null);
  [opened, ownScore.value] = ["", from?.code ?? null];
  const watching = carryOut(going ? "running" : "paused", {
    id: from?.id ?? null,
    code: ownScore.value,
  });
  setRoute("evolve", settings);
  await watching;
}

/** Keeps the page, and the stored run, in step with the run that Python has just been given. */
async function carryOut(first: "running" | "paused", place: Place): Promise<void> {
  const mine = forget();
  [state.value, stored.value, storedId.value] = [first, place, place.id];
  player.moving.value = true;
  let over = false;
  void ask("evolve.train").then(
    () => (over = true),
    (refusal: Refusal) => {
      [epoch, state.value] = [epoch + 1, "idle"];
      refused(refusal);
    },
  );
  await refresh(mine);
  while (mine === epoch && !(over && state.peek() === "finished")) {
    await new Promise((resolve) => setTimeout(resolve, following ? REPORT_MILLISECONDS : 30));
    if (mine === epoch && (state.peek() === "running" || over)) await refresh(mine);
  }
  if (mine === epoch) await measure();
}

/** Saves go one after another, so that the first has its id before the second needs it. */
function store(now: boolean): Promise<void> {
  const place = stored.value;
  return (saving = saving.then(async () => {
    if (!place || place !== stored.value) return;
    const { file, card } = await ask("evolve.saved", now);
    if (file) storedId.value = place.id = await save(place.id, card, file, place.code);
  }));
}

/** Brings a stored run right up to date, if it is the one in hand. */
export async function saveNow(id: string): Promise<void> {
  if (underWay.value === id) await store(true);
}

/** Saves the present run, so that no click loses any of it. */
async function leaveRun(): Promise<void> {
  if (state.value === "running" || state.value === "paused") await store(true);
}

export async function pause(): Promise<void> {
  await ask("evolve.pause");
  await refresh(epoch);
}

/** Goes on to the end or, to step, for one generation. */
export async function resume(generations: number | null = null): Promise<void> {
  if (state.value !== "paused" && state.value !== "running") return evolve(generations);
  await ask("evolve.resume", generations);
  if (generations === null) breeding.value = null;
  await refresh(epoch);
}

/** Shows an earlier generation's best or, given null, the champion. */
export async function replay(generation: number | null): Promise<void> {
  replaying.value = generation;
  await show(generation === null ? ask("evolve.follow") : ask("evolve.replay", generation));
}

export async function promote(by: number): Promise<void> {
  await ask("evolve.promote", by);
  await refresh(epoch);
}

export async function share(): Promise<void> {
  shared.value = await ask("evolve.share", siteUrl());
}

async function refresh(mine: number): Promise<void> {
  const next = await ask("evolve.report");
  if (mine !== epoch) return;
  batch(() => {
    report.value = next;
    state.value = next.state;
  });
  if (next.crowned && !following) {
    following = true;
    await replay(null);
  } else if (next.wiring && replaying.value === null) {
    player.scene.value = { ...player.scene.value, ...next.wiring };
  }
  void store(false);
  if (next.state === "paused") {
    const bred = await ask("evolve.breeding");
    if (mine === epoch) breeding.value = bred;
  }
}

async function measure(): Promise<void> {
  const mine = epoch;
  const results = await ask("evolve.measure");
  if (mine === epoch) measured.value = results;
  const solved = visiting.value && (await ask("evolve.verify"));
  if (mine === epoch) verified.value = solved;
}

async function show(request: Promise<Scene>, skip = 0): Promise<void> {
  const mine = ++scenes;
  player.detach();
  const scene = await request;
  if (mine === scenes) player.show(scene, live, skip);
}

function forget(): number {
  following = false;
  batch(() => {
    report.value = breeding.value = measured.value = shared.value = replaying.value = null;
    visiting.value = verified.value = false;
    problem.value = "";
    stored.value = storedId.value = null;
  });
  return ++epoch;
}

/** Opens a link or a gallery name in place of any run, `skip` steps into its swing-up. */
async function open(champion: string, skip = 0): Promise<void> {
  opened = champion;
  await leaveRun();
  try {
    await show(ask("evolve.open", champion), skip);
  } catch (refusal) {
    // A bad link costs nothing: whatever was on the stage comes back.
    await replay(null);
    return refused(refusal as Refusal);
  }
  forget();
  state.value = "idle";
  visiting.value = champion === link.value;
  const { task: own, heirs = [] } = player.scene.value;
  brought.value = { source: champion, task: own, heirs };
  await measure();
  if (state.value === "idle") await ask("evolve.warm", values.value).catch(refused);
}

/** Whether the stage shows what the menus no longer say, and no run would be disturbed. */
function isStale(chosen: string): boolean {
  if (state.value === "finished") return report.value?.task !== chosen;
  return state.value === "idle" && opened !== chosen;
}

// Until Python is ready a recording plays. It is the same motion that Python then takes over.
effect(() => {
  if (ready.value) return;
  untracked(() => {
    forget();
    [state.value, opened, saving] = ["idle", null, Promise.resolve()];
    // Another champion must not be mistaken for the one that was asked for.
    if (!link.value && !parent.value) player.show(clip.scene, looped(clip.scene, clip.frames));
  });
});

effect(() => {
  const [wanted, builtIn] = [link.value ?? parent.value, task.value];
  if (!ready.value || !active.value) return;
  untracked(() => {
    if (state.value === "waiting") {
      opened = wanted ?? "";
      void evolve();
    } else if (wanted !== null && wanted !== opened) {
      void open(wanted);
    } else if (wanted === null && isStale(builtIn)) {
      const fromClip = opened === null && builtIn === clip.scene.task;
      void open(builtIn, fromClip ? Math.max(player.step - 1, 0) % clip.frames.length : 0);
    }
  });
});

effect(() => {
  if (!ready.value || link.value) return;
  ask("evolve.check", values.value).then(() => (problem.value = ""), refused);
});

// Other pages need the cores, so a run waits for the visitor's return.
effect(() => {
  if (!active.value && state.value === "running") void pause();
  player.reserve = state.value === "running" ? RESERVE_SECONDS : 0;
});

effect(() => {
  const solved = report.value?.solved ?? verified.value;
  document.body.dataset.solved = String(solved);
});
