/** Live plots of the cart's command and the links' angles. */
import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { Chart } from "../widgets/Chart";
import { type PlayModel, PLOTTED_SECONDS } from "./model";

const REDRAW_MILLISECONDS = 100;
const COLOURS = ["accent", "cool"] as const;
const NAMES = ["θ₁", "θ₂"];

export function Plots({ model }: { model: PlayModel }) {
  const rows = useSignal<number[][]>([]);
  useEffect(() => {
    const timer = setInterval(() => {
      if (rows.value.at(-1) !== model.recent.at(-1)) rows.value = [...model.recent];
    }, REDRAW_MILLISECONDS);
    return () => clearInterval(timer);
  }, []);

  const links = model.player.scene.value.lengths.length;
  const column = (i: number) => rows.value.map((row) => row[i]);
  const times = column(0);
  const angles = Array.from({ length: links }, (_, i) => column(2 + i));
  // One link has no second angle, so its portrait is of the command that answers the angle.
  const [across, up] = [angles[0], angles[1] ?? column(1)];
  return (
    <>
      <Chart
        title="Output"
        xLabel="time (s)"
        yLabel="m/s²"
        series={[{ label: "cart acceleration", colour: "good" }]}
        columns={[times, column(1)]}
        scale="signed"
        window={PLOTTED_SECONDS}
      />
      <Chart
        key={`angles ${links}`}
        title="Angles from upright"
        xLabel="time (s)"
        yLabel="degrees"
        series={angles.map((_, i) => ({ label: NAMES[i], colour: COLOURS[i] }))}
        columns={[times, ...angles.map((angle) => broken(angle, angle))]}
        scale="angle"
        window={PLOTTED_SECONDS}
      />
      <Chart
        key={`portrait ${links}`}
        title={links > 1 ? "Angle against angle" : "Output against angle"}
        xLabel="θ₁ (degrees)"
        yLabel={links > 1 ? "θ₂ (degrees)" : "m/s²"}
        series={[]}
        columns={[
          [-180, 180],
          [0, 0],
        ]}
        curve={[across, broken(broken(up, across), links > 1 ? up : across)]}
        scale={links > 1 ? "angle" : "signed"}
      />
    </>
  );
}

/** Leaves a gap wherever `angle` wraps round, so that no line is drawn across the plot. */
function broken(values: (number | null)[], angle: number[]): (number | null)[] {
  return values.map((value, i) => (Math.abs(angle[i] - angle[i - 1]) > 180 ? null : value));
}
