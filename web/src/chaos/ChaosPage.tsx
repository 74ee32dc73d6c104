import { useEffect, useMemo, useRef } from "preact/hooks";
import { EngineStatus } from "../engine/EngineStatus";
import { catalogue } from "../engine/prebuilt";
import type { ChaosSettings } from "../engine/replies";
import { amend, route, setRoute } from "../route";
import { Freeze } from "../stage/Stage";
import { ChampionPicker } from "../widgets/ChampionPicker";
import { Choice } from "../widgets/Choice";
import { Problems } from "../widgets/Problems";
import { Setting } from "../widgets/Setting";
import { useConfigure } from "../widgets/useConfigure";
import { Capture } from "./Capture";
import "./chaos.css";
import { ChaosCanvas } from "./ChaosCanvas";
import { Caption, Divergence, Energy, UpChart } from "./Meters";
import { ChaosModel } from "./model";

const MODES = { chaos: { title: "Chaos" }, swarm: { title: "Swarm" } };
const MULTITUDE = 4000;

export function ChaosPage() {
  const model = useMemo(() => new ChaosModel(), []);
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => () => model.stop(), []);
  useConfigure((values, first) => model.configure(values, first));

  const setup = model.setup.value;
  const swarm = (setup?.settings ?? route.value.values).mode === "swarm";
  return (
    <main class="page chaos">
      <div class="intro">
        <h1>{swarm ? "One champion, thousands of starts" : "Why it is hard: chaos"}</h1>
        <p>
          {swarm
            ? "Each pendulum tumbles from its own random start. Hand them all to one network and watch the count."
            : "These pendulums start almost exactly alike, so watch for the moment they part. Drag to choose another start."}
        </p>
      </div>
      <div class="centre">
        <section class="stage" aria-label="Stage">
          <ChaosCanvas model={model} share={canvas} />
          <Caption model={model} />
          <EngineStatus />
          <div class="stage-tools">
            <Capture canvas={canvas} />
            <Freeze moving={model.moving} />
          </div>
        </section>
        <Problems problems={setup?.problems ?? []} then="The default is used instead." />
        <div class="controls">
          <NextStep model={model} />
          <button disabled={!setup} onClick={() => void model.restart()}>
            Restart
          </button>
          <div class="choices">
            {swarm && (
              <ChampionPicker
                value={route.value.values.champion ?? "double"}
                onChange={(champion) => amend({ champion })}
              />
            )}
            <Choice
              label="Mode"
              options={MODES}
              value={swarm ? "swarm" : "chaos"}
              onChange={(mode) =>
                amend({ mode: mode === "swarm" ? mode : "", count: "", control: "" })
              }
            />
          </div>
        </div>
      </div>
      <div class="side scrolls">
        {setup && (
          <section class="panel">
            <Setting name="count" fields={catalogue.chaos} settings={setup.settings} />
          </section>
        )}
        {swarm ? <UpChart model={model} /> : <Divergence model={model} />}
        {!swarm && <Energy model={model} />}
        {setup && <Settings settings={setup.settings} />}
      </div>
    </main>
  );
}

function NextStep({ model }: { model: ChaosModel }) {
  const setup = model.setup.value;
  const { mode, control, count = 3 } = setup?.settings ?? {};
  const [label, change] =
    mode === "swarm"
      ? control === "on"
        ? ["Let them go", { control: "" }]
        : ["Hand them to the champion", { control: "on" }]
      : count < MULTITUDE
        ? ["Release 4,000", { count: String(MULTITUDE) }]
        : ["Back to three", { count: "" }];
  const go = () => {
    model.moving.value = true;
    amend(change);
  };
  return (
    <button class="primary" disabled={!setup} onClick={go}>
      {label}
    </button>
  );
}

function Settings({ settings }: { settings: ChaosSettings }) {
  const look = ["time_scale", "trail", "palette", "repeat"];
  const solver = [
    "integrator",
    ...(settings.integrator === "xpbd" ? ["substeps", "compliance"] : []),
  ];
  const plant = ["spread", "links", "angles", "lengths", "masses", "gravity", "drag"];
  /** With fewer links, the lists lose their last values. */
  const trimmed = (links: string) =>
    Object.fromEntries(
      ["angles", "lengths", "masses"].map((name) => [
        name,
        route.value.values[name]?.split(",").slice(0, Number(links)).join() ?? "",
      ]),
    );
  const show = (name: string) => (
    <Setting
      key={name}
      name={name}
      fields={catalogue.chaos}
      settings={settings}
      also={name === "links" ? trimmed : undefined}
    />
  );
  const free = settings.mode === "chaos";
  return (
    <>
      {free && <section class="panel">{solver.map(show)}</section>}
      <details class="panel">
        <summary>Settings</summary>
        {[...look, ...(free ? plant : [])].map(show)}
        <button class="quiet" onClick={() => setRoute("chaos", { mode: free ? "" : "swarm" })}>
          Reset to defaults
        </button>
      </details>
    </>
  );
}
