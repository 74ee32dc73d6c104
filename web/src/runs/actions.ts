/** What can be done with a stored run, or with a file that is brought to the page. */
import { effect, signal } from "@preact/signals";
import { ask, askWith, ready, Refusal } from "../engine/client";
import { problem, restore, saveNow } from "../evolve/model";
import { address, siteUrl } from "../route";
import { download } from "../widgets/download";
import { amend, fileOf, type StoredRun } from "./store";

const LARGEST_FILE = 500e6;

/** Shows a refusal on the Evolve page. */
export function attempt(action: Promise<unknown>): void {
  action.catch((error: Error) => {
    problem.value = error.message;
    scrollTo({ top: 0 });
  });
}

async function newest({ id, code }: StoredRun): Promise<Uint8Array<ArrayBuffer>> {
  await saveNow(id);
  if (code !== null) await ask("files.score", code);
  const file = await fileOf(id);
  if (!file) throw new Refusal("That run has been deleted.");
  return file;
}

export async function resume(run: StoredRun): Promise<void> {
  const file = await newest(run);
  await amend(run.id);
  scrollTo({ top: 0 });
  await restore(file, "That run", run);
}

export async function fork(run: StoredRun): Promise<void> {
  const link = await askWith("files.link", await newest(run), siteUrl(), "That run");
  const from = link.split("#/champion/")[1];
  location.hash = address("evolve", { task: run.task, learner: run.learner!, from });
  scrollTo({ top: 0 });
}

export async function hand(run: StoredRun): Promise<void> {
  const file = await askWith("files.named", await newest(run), run.name);
  download(`${run.name.replace(/[^\p{L}\p{N}]+/gu, "-")}.upswing`, file);
}

export async function rename(run: StoredRun, name: string): Promise<void> {
  await amend(run.id, await ask("files.check_name", name));
}

/** A file that waits for Python. */
export const brought = signal<File | null>(null);

async function open(file: File): Promise<void> {
  if (file.size > LARGEST_FILE)
    throw new Refusal(`${file.name} is too large: the limit is 500 MB.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (await askWith("files.is_run", bytes.slice(0, 64))) return restore(bytes, file.name);
  location.hash = new URL(await askWith("files.link", bytes, siteUrl(), file.name)).hash;
}

effect(() => {
  const file = brought.value;
  if (!file || !ready.value) return;
  brought.value = null;
  if (!/^#\/(evolve|champion)/.test(location.hash)) location.hash = "#/evolve";
  attempt(open(file));
});

for (const kind of ["dragover", "drop"] as const) {
  addEventListener(kind, (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (kind === "drop") brought.value = event.dataTransfer.files[0];
  });
}
