import { signal } from "@preact/signals";
import { ask, ready } from "../engine/client";
import { EngineStatus } from "../engine/EngineStatus";
import { catalogue } from "../engine/prebuilt";
import type { Entrant, RaceReport } from "../engine/replies";
import { amend, route, setRoute } from "../route";
import { Preview } from "../stage/Preview";
import { Freeze } from "../stage/Stage";
import { prefersStillness } from "../theme";
import { Chart } from "../widgets/Chart";
import { Choice } from "../widgets/Choice";
import { download } from "../widgets/download";
import { Fields } from "../widgets/Fields";
import { Menu } from "../widgets/Menu";
import { Problems } from "../widgets/Problems";
import "./compare.css";
import * as model from "./model";

const AXES = { seconds: { title: "Seconds" }, steps: { title: "Steps" } };
const moving = signal(!prefersStillness());
const titleOf = (learner: string) => catalogue.learners[learner]?.title ?? learner;

export function ComparePage() {
  const { report, state, champions, problem } = model;
  return (
    <main class="compare">
      <div class="intro">
        <h1>Which learner is best?</h1>
        <p>
          Each runs on the same seeds with the same time and all the cores. Watch whose curve rises
          first, and how wide its band is.
        </p>
      </div>
      <div class="entry">
        <Entry />
        <EngineStatus />
        <Problems problems={problem.value ? [problem.value] : []} />
      </div>
      <div class="outcome">
        <Curves race={report.value} />
        {report.value && <Standings race={report.value} />}
      </div>
      {state.value !== "running" && champions.value.length > 0 && (
        <section class="whole">
          <header class="controls">
            <h2>Each learner's best champion</h2>
            <Freeze moving={moving} />
          </header>
          <div class="cards">
            {champions.value.map((each) => (
              <Best key={each.link} {...each} />
            ))}
          </div>
        </section>
      )}
      <Study />
    </main>
  );
}

function Entry() {
  const { values } = route.value;
  const [now, chosen] = [model.state.value, model.learners.value];
  const toggle = (name: string) => {
    const next = model.offered.value.filter((each) => chosen.includes(each) !== (each === name));
    if (next.length) amend({ learners: next.join() });
  };
  return (
    <section class="panel">
      <Menu
        label="Task"
        options={catalogue.tasks}
        value={model.task.value}
        onChange={(task) =>
          setRoute("compare", { task, seeds: values.seeds, seconds: values.seconds })
        }
      />
      <fieldset class="ticks">
        <legend>Learners</legend>
        {model.offered.value.map((name) => (
          <label key={name} title={catalogue.learners[name].summary}>
            <input
              type="checkbox"
              checked={chosen.includes(name)}
              disabled={chosen.join() === name}
              onChange={() => toggle(name)}
            />
            {titleOf(name)}
          </label>
        ))}
      </fieldset>
      <Fields
        legend="Budget"
        fields={catalogue.compare.fields}
        values={values}
        onChange={(name, value) => amend({ [name]: value })}
      />
      <div class="controls">
        <button class="primary" disabled={!ready.value} onClick={() => void model.start()}>
          Race
        </button>
        {(now === "running" || now === "paused") && (
          <button onClick={() => void model.pause(now === "running")}>
            {now === "running" ? "Pause" : "Resume"}
          </button>
        )}
      </div>
    </section>
  );
}

function Curves({ race }: { race: RaceReport | null }) {
  const curves = Object.values(race?.curves ?? {});
  const axis = model.against.value;
  return (
    <Chart
      title="Median and quartiles"
      xLabel={axis}
      yLabel={catalogue.tasks[race?.task ?? model.task.value].shares[0]}
      series={Object.keys(race?.curves ?? {}).map(titleOf)}
      columns={race && curves.length ? [race.grid, ...curves.map(([, median]) => median)] : []}
      bands={curves.map(([low, , high]) => [low, high])}
      scale="share"
      least={curves.length ? 0 : 10}
      saveAs={curves.length ? "comparison.png" : undefined}
    >
      <Choice
        label="Against"
        options={AXES}
        value={axis}
        onChange={(next) => {
          model.against.value = next;
          if (race) void model.refresh();
        }}
      />
      {curves.length > 0 && (
        <button onClick={() => void ask("compare.csv").then((csv) => download("runs.csv", csv))}>
          Download CSV
        </button>
      )}
    </Chart>
  );
}

function Standings({ race: { table, done, runs, now } }: { race: RaceReport }) {
  const [headings, ...rows] = table;
  return (
    <section class="panel standings" tabIndex={0} aria-label="Standings">
      <p role="status">
        {done} of {runs} runs done.{now && ` Now: ${titleOf(now[0])}, seed ${now[1]}.`}
      </p>
      <table>
        <thead>
          <tr>
            {headings.map((heading) => (
              <th key={heading}>{heading}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(([name, ...cells]) => (
            <tr key={name}>
              <th scope="row">{titleOf(name)}</th>
              {cells.map((cell, i) => (
                <td key={i}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <p>An unsolved run counts as taking for ever. A time's interval needs six seeds or more.</p>
    </section>
  );
}

function Best({ name, link, figures, scene, frames }: Entrant) {
  return (
    <article class="panel card">
      <Preview scene={scene} frames={frames} title={titleOf(name)} moving={moving} />
      <h3>{titleOf(name)}</h3>
      <p>
        {figures
          .slice(0, 3)
          .map(({ label, value }) => `${label} ${value}`)
          .join(" · ")}
      </p>
      <a class="button" href={link}>
        Open
      </a>
    </article>
  );
}

function Study() {
  const drawn = model.study.value;
  const { time = [], ...angles } = drawn?.columns ?? {};
  return (
    <section class="whole study">
      <header class="controls">
        <h2>The cart-pole study: four ways back from a tilt of 5°</h2>
        <button
          disabled={!ready.value || model.state.value === "running"}
          onClick={() => void model.drawStudy()}
        >
          {drawn ? "Try another seed" : "Draw the study"}
        </button>
      </header>
      {drawn && (
        <Chart
          title="Recovery from 5°"
          xLabel="time (s)"
          yLabel="pole angle (°)"
          series={Object.keys(angles).map(titleOf)}
          columns={[time, ...Object.values(angles)]}
          scale="signed"
          saveAs="study.png"
        >
          <button onClick={() => download("study.csv", drawn.csv)}>Download CSV</button>
        </Chart>
      )}
    </section>
  );
}
