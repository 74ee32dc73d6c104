import { ready } from "../engine/client";
import { catalogue } from "../engine/prebuilt";
import { Choice } from "../widgets/Choice";
import { change, learner, task } from "./choices";
import { evolve, pause, resume, settingsOpen, share, state } from "./model";

export function Controls() {
  const now = state.value;
  const underWay = now === "running" || now === "paused";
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
      <div class="choices">
        <Choice
          label="Learner"
          options={catalogue.learners}
          value={learner.value}
          onChange={choose("learner")}
        />
        <select
          aria-label="Task"
          value={task.value}
          onChange={(event) => choose("task")(event.currentTarget.value)}
        >
          {Object.entries(catalogue.tasks).map(([name, { title }]) => (
            <option key={name} value={name}>
              {title}
            </option>
          ))}
        </select>
      </div>
    </div>
  );
}
