import { ready } from "../engine/client";
import { EngineStatus } from "../engine/EngineStatus";
import { catalogue } from "../engine/prebuilt";
import { address } from "../route";
import { Brain } from "../stage/Brain";
import { handHandlers } from "../stage/hand";
import { Freeze, Knock, Stage } from "../stage/Stage";
import { Problems } from "../widgets/Problems";
import { BreedingPanel } from "./BreedingPanel";
import { Caption } from "./Caption";
import { Instruments, Progress } from "./Charts";
import { brought, change, learner, link, parent, preset, task } from "./choices";
import { Controls } from "./Controls";
import "./evolve.css";
import { player, problem } from "./model";
import { Results, Totals } from "./Numbers";
import { RunsPanel, StorageNotice } from "../runs/RunsPanel";
import { LessonPanel } from "./LessonPanel";
import { RobustnessPanel } from "./RobustnessPanel";
import { ScorePanel } from "./ScorePanel";
import { SettingsPanel } from "./SettingsPanel";
import { SharePanel } from "./SharePanel";
import { Timeline } from "./Timeline";

export function EvolvePage() {
  return (
    <main class="page evolve">
      <Intro />
      <div class="centre">
        <section class="stage" aria-label="Stage">
          <Stage
            player={player}
            handlers={ready.value ? (point) => handHandlers(player, point) : undefined}
          />
          <Caption />
          <EngineStatus />
          <div class="stage-tools">
            <Freeze moving={player.moving} />
            <Knock player={player} />
          </div>
        </section>
        <Problems problems={problem.value ? [problem.value] : []} />
        <StorageNotice />
        <Parent />
        <Controls />
        <Timeline />
        <Instruments />
      </div>
      <div class="side">
        <Totals />
        <Brain player={player} />
        <Progress />
      </div>
      <div class="below">
        <BreedingPanel />
        <Results />
        <RobustnessPanel />
        <LessonPanel />
        <SettingsPanel />
        <RunsPanel />
        <ScorePanel />
      </div>
      <SharePanel />
    </main>
  );
}

function Intro() {
  const method = catalogue.learners[learner.value];
  const usual =
    learner.value === "es" ? "Then drag a link to knock the champion over." : method.summary;
  const { title, goal } = catalogue.tasks[task.value];
  const heading = task.value === "double" ? "Evolve a pendulum that gets back up" : title;
  return (
    <div class="intro">
      <h1>{preset.value?.title ?? heading}</h1>
      <p>{preset.value?.story ?? `Press Evolve and watch it learn to ${goal}. ${usual}`}</p>
    </div>
  );
}

function Parent() {
  const champion = brought.value;
  if (link.value && champion?.source === link.value && champion.heirs.length) {
    return (
      <div class="notice">
        Evolve starts from random weights. You can also take this champion further.
        <a class="button" href={address("evolve", { task: champion.task, from: link.value })}>
          Fork it
        </a>
      </div>
    );
  }
  return parent.value ? (
    <div class="notice">
      Runs start from the champion that you brought here, with its plant and network.
      <button onClick={() => change("from", "")}>Use random weights</button>
    </div>
  ) : null;
}
