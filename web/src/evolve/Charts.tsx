/** How the run has gone: its scores and results, and whatever its learner and curriculum measure. */
import { catalogue } from "../engine/prebuilt";
import { InternalState, Output } from "../stage/Traces";
import { Chart } from "../widgets/Chart";
import { learner, setting, task } from "./choices";
import { player, report } from "./model";

export function Progress() {
  const run = report.value;
  const { shares } = catalogue.tasks[run?.task ?? task.value];
  return (
    <>
      <Chart
        title="Score"
        xLabel="generation"
        yLabel="score"
        series={["best", "median"]}
        columns={run?.scores ?? []}
        marks={run?.restarts}
        promotions={run?.promotions}
      />
      <Chart
        title="Results"
        xLabel="generation"
        yLabel="share"
        series={shares}
        colours={["good", "faint"]}
        columns={run?.validation ?? []}
        marks={run?.restarts}
        scale="share"
      />
    </>
  );
}

/** The plainest run has nothing to add, and leaves the room to the stage. */
export function Instruments() {
  if (learner.value === "es" && setting("curriculum") === "off") return null;
  const run = report.value;
  if (!run && player.scene.value.form === "street") return null;
  return (
    <div class="plots instruments">
      {run?.gauges.map(({ title, unit, values, stacked }, i) => (
        <Chart
          key={title}
          title={title}
          xLabel="generation"
          yLabel={unit}
          series={Object.keys(values).map((name) => name.replace("subpopulation ", "#"))}
          columns={[run.scores[0], ...Object.values(values)]}
          stacked={stacked}
          promotions={run.level !== null && i < 2 ? run.promotions : undefined}
        />
      ))}
      {Object.keys(player.scene.value.labels).length > 0 && <InternalState player={player} />}
      {player.scene.value.form !== "street" && <Output player={player} />}
    </div>
  );
}
