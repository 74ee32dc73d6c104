import { ready } from "../engine/client";
import { EngineStatus } from "../engine/EngineStatus";
import { Network } from "../stage/Network";
import { handHandlers, knock } from "../stage/hand";
import { Freeze, Stage } from "../stage/Stage";
import { Chart } from "../widgets/Chart";
import { Problems } from "../widgets/Problems";
import { BreedingPanel } from "./BreedingPanel";
import { Caption } from "./Caption";
import { change, parent } from "./choices";
import { Controls } from "./Controls";
import "./evolve.css";
import { player, problem, report } from "./model";
import { Earlier, Results, Totals } from "./Numbers";
import { SettingsPanel } from "./SettingsPanel";
import { SharePanel } from "./SharePanel";
import { Timeline } from "./Timeline";

const NOTHING = [[], [], []];

export function EvolvePage() {
  return (
    <main class="page evolve">
      <div class="intro">
        <h1>Evolve a pendulum that gets back up</h1>
        <p>
          Press Evolve and watch random networks learn to swing it up by moving only the cart. Then
          drag a link to knock the champion over.
        </p>
      </div>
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
            <button disabled={!ready.value} onClick={() => knock(player)}>
              Knock it over
            </button>
          </div>
        </section>
        <Problems problems={problem.value ? [problem.value] : []} />
        <Parent />
        <Controls />
        <Timeline />
      </div>
      <div class="side">
        <Totals />
        <section class="panel brain">
          <header>
            <h2>Its network</h2>
            <ul class="key">
              <li style={{ "--swatch": "var(--accent)" }}>positive</li>
              <li style={{ "--swatch": "var(--cool)" }}>negative</li>
            </ul>
          </header>
          <Network player={player} />
        </section>
        <Charts />
      </div>
      <div class="below">
        <BreedingPanel />
        <Results />
        <Earlier />
        <SettingsPanel />
      </div>
      <SharePanel />
    </main>
  );
}

function Parent() {
  return parent.value ? (
    <div class="notice">
      Runs start from the champion that you brought here, with its plant and network.
      <button onClick={() => change("from", "")}>Use random weights</button>
    </div>
  ) : null;
}

function Charts() {
  const run = report.value;
  return (
    <>
      <Chart
        title="Score"
        xLabel="generation"
        yLabel="score"
        series={[
          { label: "best", colour: "accent" },
          { label: "median", colour: "cool" },
        ]}
        columns={run?.scores ?? NOTHING}
        marks={run?.restarts}
      />
      <Chart
        title="Getting up"
        xLabel="generation"
        yLabel="held"
        series={[
          { label: "recovery", colour: "good" },
          { label: "from hanging", colour: "faint" },
        ]}
        columns={run?.validation ?? NOTHING}
        marks={run?.restarts}
        scale="share"
      />
    </>
  );
}
