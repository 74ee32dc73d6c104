/** Says who is on the stage. */
import { ready } from "../engine/client";
import { count, duration } from "../format";
import { link, parent } from "./choices";
import { measured, player, replaying, report, state, visiting } from "./model";

/** How long after a restart the caption still speaks of it. */
const RESTART_GENERATIONS = 250;

export function Caption() {
  const [title, detail] = words();
  return (
    <div class="caption">
      <strong role="status">{title}</strong>
      <span>{detail}</span>
    </div>
  );
}

function words(): [string, string] {
  const run = report.value;
  const summary = (figures = measured.value ?? []) =>
    figures
      .slice(0, 3)
      .map(({ label, value }) => `${label} ${value}`)
      .join(" · ");
  if (link.value && !ready.value) return ["Opening a shared champion", ""];
  if (visiting.value && link.value)
    return [player.scene.value.name || "A shared champion", summary() || "Measuring it…"];
  if (state.value === "waiting") return ["Evolution starts as soon as Python has loaded", ""];
  if (!run && parent.value)
    return ["The champion to start from", summary() || "Press Evolve to take it further."];
  if (!run) return ["A champion evolved earlier", "Yours starts from random weights."];
  if (replaying.value !== null) return ["An earlier generation's best", ""];
  if (run.seconds_to_solved !== null) {
    if (!run.trains) return ["Designed, not evolved", summary()];
    const hint = player.scene.value.lengths.length ? "Drag a link to disturb it. " : "";
    const polishing = `${hint}${run.state === "paused" ? "Paused, polished" : "Polishing:"} ${Math.floor(100 * run.polished)}%`;
    const detail = run.state === "finished" ? summary() : polishing;
    return [`Solved in ${duration(run.seconds_to_solved)}`, detail];
  }
  if (!run.trains) return ["Designed, not evolved", "It holds near upright, and cannot swing up."];
  if (run.seconds_to_milestone !== null) {
    return [`Milestone in ${duration(run.seconds_to_milestone)}`, `Reached: ${run.milestone}.`];
  }
  if (run.state === "finished") return ["Not solved within its limits", "This is its best."];
  const restart = run.restarts.at(-1) ?? -Infinity;
  if (run.generations - restart < RESTART_GENERATIONS) {
    return ["Stalled, so starting afresh", `New random weights at generation ${count(restart)}.`];
  }
  const title = run.state === "paused" ? "Paused" : "Evolving";
  if (run.world && run.level! < 1) {
    const [{ gravity }, { drag }] = run.world;
    const world = `Gravity ${gravity.toPrecision(2)} m/s², drag ${drag.toFixed(2)} per s.`;
    return [`${title} on an easier plant`, world];
  }
  if (!player.haunted) return [title, "This is the best so far."];
  return [title, "The best so far is solid. The ghosts are from its population."];
}
