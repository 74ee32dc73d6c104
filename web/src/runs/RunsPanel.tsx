import { useSignal } from "@preact/signals";
import { ready } from "../engine/client";
import { underWay } from "../evolve/model";
import { count } from "../format";
import { attempt, brought, fork, hand, rename, resume } from "./actions";
import "./runs.css";
import { remove, runs, type StoredRun, unsaved } from "./store";

const AT_FIRST = 5;

export function RunsPanel() {
  const all = useSignal(false);
  const shown = all.value ? runs.value : runs.value.slice(0, AT_FIRST);
  return (
    <section class="panel runs" aria-label="Your runs">
      <header>
        <h2>Your runs</h2>
        <label class="button">
          Open a file
          <input
            type="file"
            onChange={({ currentTarget }) => {
              brought.value = currentTarget.files?.[0] ?? null;
              currentTarget.value = "";
            }}
          />
        </label>
      </header>
      <p>
        Runs are saved in this browser as they go. Drop a champion or a run on the page to open it.
      </p>
      <ul>
        {shown.map((run) => (
          <Row key={run.id} run={run} />
        ))}
      </ul>
      {shown.length < runs.value.length && (
        <button class="quiet" onClick={() => (all.value = true)}>
          Show all {runs.value.length}
        </button>
      )}
    </section>
  );
}

function Row({ run }: { run: StoredRun }) {
  const doomed = useSignal(false);
  const live = underWay.value === run.id;
  const act = (label: string, action: (run: StoredRun) => Promise<void>, can = true) => (
    <button
      disabled={!ready.value || !can}
      aria-label={`${label} ${run.name}`}
      onClick={() => attempt(action(run))}
    >
      {label}
    </button>
  );
  return (
    <li>
      <input
        aria-label="Name of the run"
        key={run.name}
        defaultValue={run.name}
        maxLength={80}
        disabled={!ready.value}
        onChange={(event) =>
          attempt(
            rename(run, (event.currentTarget.value = event.currentTarget.value.trim() || run.name)),
          )
        }
      />
      <span>
        {run.solved ? "Solved" : "Unsolved"}, generation {count(run.generations)}
      </span>
      <div class="controls">
        {act(run.over ? "Reopen" : "Continue", resume, !live)}
        {act("Fork", fork, Boolean(run.learner))}
        {act("Download", hand)}
        <button
          disabled={live}
          onClick={() => (doomed.value ? void remove(run.id) : (doomed.value = true))}
          onBlur={() => (doomed.value = false)}
        >
          {doomed.value ? "For good?" : "Delete"}
        </button>
      </div>
    </li>
  );
}

/** Says so if the newest run could not be stored. */
export function StorageNotice() {
  const run = runs.value.find(({ id }) => unsaved.value.has(id));
  return run ? (
    <div class="notice problem" role="alert">
      This browser's storage is full or blocked, so closing the tab would lose this run.
      <button onClick={() => attempt(hand(run))}>Download the run</button>
    </div>
  ) : null;
}
