/** Live plots of the command and the links' angles. */
import { type Player, RECENT_SECONDS } from "../stage/player";
import { Output, useRecent } from "../stage/Traces";
import { Chart } from "../widgets/Chart";

const NAMES = ["θ₁", "θ₂", "θ₃"];

export function Plots({ player }: { player: Player }) {
  const { times, column } = useRecent(player);
  const { states, layout, outputs, form } = player.scene.value;
  const angles = states.flatMap((name, i) =>
    name.startsWith("angle") ? [column(layout.physical + i).map((a) => (a * 180) / Math.PI)] : [],
  );
  if (!angles.length) return null;
  const several = angles.length > 1;
  // One link has no second angle, so its portrait is of the command that answers the angle.
  const [across, up] = [angles[0], angles[1] ?? column(layout.command)];
  const widest = form === "poles" ? 40 : 180;
  return (
    <>
      <Output player={player} />
      <Chart
        title="Angles from upright"
        xLabel="time (s)"
        yLabel="degrees"
        series={NAMES.slice(0, angles.length)}
        columns={[times, ...angles.map((angle) => broken(angle, angle))]}
        scale={form === "poles" ? "signed" : "angle"}
        window={RECENT_SECONDS}
      />
      <Chart
        title={several ? "Angle against angle" : "Output against angle"}
        xLabel="θ₁ (degrees)"
        yLabel={several ? "θ₂ (degrees)" : Object.values(outputs)[0]}
        series={[]}
        columns={[
          [-widest, widest],
          [0, 0],
        ]}
        curve={[across, broken(broken(up, across), several ? up : across)]}
        scale={several && form !== "poles" ? "angle" : "signed"}
      />
    </>
  );
}

/** Leaves a gap wherever `angle` wraps round, so that no line is drawn across the plot. */
function broken(values: (number | null)[], angle: number[]): (number | null)[] {
  return values.map((value, i) => (Math.abs(angle[i] - angle[i - 1]) > 180 ? null : value));
}
