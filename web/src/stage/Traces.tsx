/** Live plots of what the lead has just done. */
import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { Chart } from "../widgets/Chart";
import { type Player, RECENT_SECONDS } from "./player";

const REDRAW_MILLISECONDS = 100;

/** The player's recent times, and a reader of any field's values at them. */
export function useRecent(player: Player) {
  const rows = useSignal<Player["recent"]>([]);
  useEffect(() => {
    const timer = setInterval(() => {
      if (rows.value.at(-1) !== player.recent.at(-1)) rows.value = [...player.recent];
    }, REDRAW_MILLISECONDS);
    return () => clearInterval(timer);
  }, []);
  return {
    times: rows.value.map(({ seconds }) => seconds),
    column: (field: number) => rows.value.map(({ frame }) => frame[field]),
  };
}

export function Output({ player }: { player: Player }) {
  const { times, column } = useRecent(player);
  const { outputs, layout } = player.scene.value;
  const [[name, unit]] = Object.entries(outputs);
  return (
    <Chart
      title="Output"
      xLabel="time (s)"
      yLabel={unit}
      series={[name]}
      colours={["good"]}
      columns={[times, column(layout.command)]}
      scale="signed"
      window={RECENT_SECONDS}
    />
  );
}

export function InternalState({ player }: { player: Player }) {
  const { times, column } = useRecent(player);
  const { labels, layout, inputs } = player.scene.value;
  const units = Object.keys(labels).slice(0, 3).map(Number);
  return (
    <Chart
      title="Internal state"
      xLabel="time (s)"
      yLabel="activation"
      series={units.map((unit) => labels[unit])}
      columns={[times, ...units.map((unit) => column(layout.nodes + inputs.length + unit))]}
      scale="signed"
      window={RECENT_SECONDS}
    />
  );
}
