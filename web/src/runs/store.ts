/**
 * Runs in IndexedDB. A run is written by one tab at a time, its owner. A tab that finds its run
 * taken over goes on under a new id, so no two ever write to the same one.
 */
import { signal } from "@preact/signals";
import { type DBSchema, openDB } from "idb";
import type { RunCard } from "../engine/replies";

export interface StoredRun extends RunCard {
  id: string;
  owner: string;
  saved: number;
  /** The visitor's own score, which a checkpoint knows only by its hash. */
  code: string | null;
}

interface Schema extends DBSchema {
  runs: { key: string; value: StoredRun };
  files: { key: string; value: Uint8Array<ArrayBuffer> };
}

export const newId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");
const TAB = newId();

/** Newest first. */
export const runs = signal<StoredRun[]>([]);
/** Runs that storage would not take. They last only as long as this tab. */
export const unsaved = signal(new Map<string, { run: StoredRun; file: Uint8Array<ArrayBuffer> }>());

const changes = new BroadcastChannel("upswing-runs");
changes.onmessage = () => void list();

const database = (async () =>
  openDB<Schema>("upswing", 1, {
    upgrade(db) {
      db.createObjectStore("runs", { keyPath: "id" });
      db.createObjectStore("files");
    },
  }))();

async function list(): Promise<void> {
  const stored = await database.then((db) => db.getAll("runs")).catch(() => []);
  const held = [...unsaved.value.values()].map(({ run }) => run);
  const all = [...held, ...stored.filter(({ id }) => !unsaved.value.has(id))];
  runs.value = all.sort((a, b) => b.saved - a.saved);
}
void list();

async function changed(id: string, held?: { run: StoredRun; file: Uint8Array<ArrayBuffer> }) {
  const next = new Map(unsaved.value);
  if (held) next.set(id, held);
  else next.delete(id);
  unsaved.value = next;
  changes.postMessage(null);
  await list();
}

/** Returns the id that the run now has. Without an id, it is new. */
export async function save(
  id: string | null,
  card: RunCard,
  file: Uint8Array<ArrayBuffer>,
  code: string | null,
): Promise<string> {
  const name = runs.value.find((each) => each.id === id)?.name ?? card.name;
  const run = { ...card, name, code, id: id ?? newId(), owner: TAB, saved: Date.now() };
  try {
    const change = (await database).transaction(["runs", "files"], "readwrite");
    change.done.catch(() => {}); // the same failure also rejects whatever is awaited below
    const before = await change.objectStore("runs").get(run.id);
    if (before && before.owner !== TAB)
      [run.id, run.name] = [newId(), `${name.slice(0, 70)} (copy)`];
    await change.objectStore("files").put(file, run.id);
    await change.objectStore("runs").put(run);
    await change.done;
    await changed(run.id);
  } catch {
    await changed(run.id, { run, file });
  }
  return run.id;
}

export async function fileOf(id: string): Promise<Uint8Array<ArrayBuffer> | undefined> {
  return unsaved.value.get(id)?.file ?? (await database).get("files", id);
}

/** Renames a run, or with no name takes it over for this tab. */
export async function amend(id: string, name?: string): Promise<void> {
  const changes = name === undefined ? { owner: TAB } : { name };
  const held = unsaved.value.get(id);
  if (held) return changed(id, { ...held, run: { ...held.run, ...changes } });
  const { store } = (await database).transaction("runs", "readwrite");
  const run = await store.get(id);
  if (run) await store.put({ ...run, ...changes });
  await changed(id);
}

export async function remove(id: string): Promise<void> {
  await database
    .then(async (db) => {
      const change = db.transaction(["runs", "files"], "readwrite");
      await Promise.all([
        change.objectStore("runs").delete(id),
        change.objectStore("files").delete(id),
        change.done,
      ]);
    })
    .catch(() => {}); // with storage blocked, it was only ever in this tab
  await changed(id);
}
