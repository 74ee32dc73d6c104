import { useEffect, useMemo } from "preact/hooks";
import { EngineStatus } from "../engine/EngineStatus";
import { catalogue } from "../engine/prebuilt";
import type { PlaySetup } from "../engine/replies";
import { address, amend, route, setRoute } from "../route";
import { handHandlers } from "../stage/hand";
import { Freeze, Knock, Stage } from "../stage/Stage";
import { colours } from "../theme";
import { ChampionPicker } from "../widgets/ChampionPicker";
import { Choice } from "../widgets/Choice";
import { Problems } from "../widgets/Problems";
import { Setting } from "../widgets/Setting";
import { useConfigure } from "../widgets/useConfigure";
import { PlayModel } from "./model";
import { Plots } from "./Plots";
import { Caption, Timers } from "./Scoreboard";

const MODES = {
  drive: { title: "Drive" },
  race: { title: "Race" },
  champion: { title: "Test a champion" },
};

export function PlayPage() {
  const model = useMemo(() => new PlayModel(), []);
  const { player, steering } = model;
  useConfigure((values, first) => model.configure(values, first));

  const setup = model.setup.value;
  const { mode = "drive", champion = "single", controller } = setup?.settings ?? {};
  const street = player.scene.value.form === "street";
  const driving = setup !== null && mode !== "champion";
  useEffect(() => {
    const listening = new AbortController();
    if (driving) steering.listen(listening.signal);
    return () => listening.abort();
  }, [driving]);
  /** Another champion has its own plant, and perhaps another number of links. */
  const own = setup ? [...setup.world, ...setup.gains] : [];
  const choose = (name: string) =>
    amend({ champion: name, ...Object.fromEntries(own.map((each) => [each, ""])) });

  return (
    <main class="page play">
      <div class="intro">
        <h1>The {street ? "webs" : "pendulum"} in your own hands</h1>
        <p>
          {street ? "Fire each web in turn to keep off the ground" : "Get it up and keep it there"},
          in slow motion if you like. Then race a champion, or find where it fails.
        </p>
      </div>
      <div class="centre">
        <section class={`stage ${mode}`} aria-label="Stage">
          <Stage
            player={player}
            rivals={mode === "race" ? ["You", "Champion"] : undefined}
            handlers={
              setup
                ? (point) => (driving ? steering.handlers(point) : handHandlers(player, point))
                : undefined
            }
            overlay={(pen, view) =>
              driving &&
              !street &&
              steering.draw(pen, view, player.frame?.[0] ?? 0, colours.peek().cool)
            }
          />
          <Caption model={model} />
          <EngineStatus />
          <div class="stage-tools">
            {!model.waiting.value && <Freeze moving={player.moving} />}
            {mode === "champion" && <Knock player={player} />}
          </div>
        </section>
        <Problems problems={setup?.problems ?? []} then="The default is used instead." />
        {setup?.doubt && (
          <p class="notice" role="status">
            {setup.doubt}
          </p>
        )}
        <div class="controls">
          <Choice
            label="Mode"
            options={MODES}
            value={mode}
            onChange={(next) => amend({ mode: next, champion })}
          />
          <button disabled={!setup} onClick={() => void model.restart()}>
            Restart
          </button>
          {mode === "champion" && (
            <button
              role="switch"
              aria-checked={controller === "on"}
              onClick={() => amend({ controller: controller === "on" ? "off" : "" })}
            >
              Controller
            </button>
          )}
          <div class="choices">
            <ChampionPicker value={champion} onChange={choose} />
          </div>
        </div>
      </div>
      <div class="side scrolls">
        <Timers model={model} />
        {setup && <Settings setup={setup} />}
        <div class="controls">
          <button disabled={!setup} onClick={() => void model.download()}>
            Download CSV
          </button>
          {setup && mode === "champion" && <EvolveFurther setup={setup} />}
        </div>
      </div>
      {!street && (
        <div class="below plots">
          <Plots player={player} />
        </div>
      )}
    </main>
  );
}

function Settings({ setup: { settings, scene, world, gains } }: { setup: PlaySetup }) {
  const fields = [
    ...catalogue.play,
    ...catalogue.tasks[scene.task].fields,
    ...catalogue.learners.pid.fields,
  ];
  const show = (name: string) => (
    <Setting key={name} name={name} fields={fields} settings={settings} />
  );
  const { mode, champion } = settings;
  return (
    <>
      {gains.length > 0 && mode !== "drive" && <section class="panel">{gains.map(show)}</section>}
      <section class="panel">
        {(scene.lengths.length ? ["time_scale", "pushes"] : ["time_scale"]).map(show)}
      </section>
      <details class="panel" open={mode === "champion"} hidden={!world.length}>
        <summary>Change its world</summary>
        {world.map(show)}
        <button class="quiet" onClick={() => setRoute("play", { mode, champion })}>
          Reset to defaults
        </button>
      </details>
    </>
  );
}

/** Takes the champion, with whatever has been done to its world, to the Evolve page. */
function EvolveFurther({ setup: { settings, scene, world, learner } }: { setup: PlaySetup }) {
  if (!learner) return null;
  const changed = Object.entries(route.value.values).filter(([name]) => world.includes(name));
  const values = {
    task: scene.task,
    learner,
    ...Object.fromEntries(changed),
    from: settings.champion,
  };
  return (
    <a class="button" href={address("evolve", values)}>
      Evolve further here
    </a>
  );
}
