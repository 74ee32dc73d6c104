/** The run's totals, its champion's results, and the champions before it. */
import { count, duration, roughly } from "../format";
import { measured, report } from "./model";

export function Totals() {
  const run = report.value;
  const totals = {
    Generation: run && count(run.generations),
    "Steps a second": run && roughly(run.steps / (run.seconds || 1)),
    "Real time": run && duration(run.seconds),
    Simulated: run && duration(run.simulated),
  };
  return (
    <dl class="panel totals">
      {Object.entries(totals).map(([label, value]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{value ?? "–"}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Results() {
  const run = report.value;
  const figures = measured.value ?? run?.figures;
  if (!figures?.length) return null;
  return (
    <section class="panel results">
      <header>
        <h2>The champion's results</h2>
        <p>
          {measured.value
            ? "Measured just now, on the task's test starts."
            : "On the validation starts, which choose the champion."}
          {run && ` Seed ${run.seed}, generation ${count(run.crowned ?? 0)}.`}
        </p>
      </header>
      <dl>
        {figures.map(({ label, value, meaning }) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd class="value">{value}</dd>
            <dd>{meaning}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
