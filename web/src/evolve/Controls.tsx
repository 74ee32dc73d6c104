import { ready } from "../engine/client";
import { catalogue } from "../engine/prebuilt";
import { Menu } from "../widgets/Menu";
import { change, choosePreset, learner, learners, preset, task } from "./choices";
import { evolve, pause, promote, report, resume, settingsOpen, share, state } from "./model";

/** What a click moves a curriculum by, as a share of the whole way. */
const BY_HAND = 0.1;

export function Controls() {
  const now = state.value;
  const underWay = now === "running" || now === "paused";
  const level = report.value?.level;
  const choose = (name: string) => (value: string) => {
    change(name, value);
    if (underWay) void evolve();
  };
  return (
    <div class="controls">
      <button class="primary" onClick={() => void (now === "running" ? pause() : resume())}>
        {
          {
            running: "Pause",
            paused: "Resume",
            waiting: "Starting…",
            idle: "Evolve",
            finished: "Evolve",
          }[now]
        }
      </button>
      <button
        disabled={!ready.value}
        title="Run one generation, then pause"
        onClick={() => void resume(1)}
      >
        Step
      </button>
      <button
        disabled={!underWay}
        title="Start again from random weights"
        onClick={() => void evolve()}
      >
        Restart
      </button>
      <button disabled={!ready.value} onClick={() => void share()}>
        Share
      </button>
      <button
        aria-expanded={settingsOpen.value}
        onClick={() => (settingsOpen.value = !settingsOpen.value)}
      >
        Settings
      </button>
      {underWay && level !== null && level !== undefined && (
        <div class="choices" role="group" aria-label="Curriculum">
          <button disabled={level <= 0} onClick={() => void promote(-BY_HAND)}>
            Easier
          </button>
          <button disabled={level >= 1} onClick={() => void promote(BY_HAND)}>
            Harder
          </button>
        </div>
      )}
      <div class="menus">
        <Menu label="Task" options={catalogue.tasks} value={task.value} onChange={choose("task")} />
        <Menu
          label="Learner"
          options={learners.value}
          value={learner.value}
          onChange={choose("learner")}
        />
        <Menu
          label="Preset"
          options={Object.fromEntries([{ title: "None" }, ...catalogue.presets].entries())}
          value={String(catalogue.presets.indexOf(preset.value!) + 1)}
          onChange={(place) => {
            choosePreset(catalogue.presets[Number(place) - 1]);
            if (preset.value || underWay) void evolve();
          }}
        />
      </div>
    </div>
  );
}
