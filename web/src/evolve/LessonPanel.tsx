/** PPO, taught from the live run: one episode, step by step. */
import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { ask } from "../engine/client";
import { Chart } from "../widgets/Chart";
import { report } from "./model";

const REFRESH_MILLISECONDS = 2000;

export function LessonPanel() {
  return report.value?.learner === "ppo" ? <Lesson /> : null;
}

function Lesson() {
  const discount = useSignal(0.98);
  const episode = useSignal<Record<string, number[]>>({});
  const turn = useRef({ busy: false, shown: "" });
  const refresh = async () => {
    const wanted = () => `${report.value?.generations} ${discount.value}`;
    if (turn.current.busy || !report.value || turn.current.shown === wanted()) return;
    const asked = discount.value;
    turn.current = { busy: true, shown: wanted() };
    episode.value = await ask("evolve.explain", asked);
    turn.current.busy = false;
    if (asked !== discount.value) void refresh();
  };
  useEffect(() => void refresh(), [discount.value, report.value?.state]);
  useEffect(() => {
    const timer = setInterval(() => void refresh(), REFRESH_MILLISECONDS);
    return () => clearInterval(timer);
  }, []);

  const chart = (title: string, series: string[], words: string) => (
    <Chart
      title={title}
      xLabel="time (s)"
      yLabel="reward"
      series={series}
      columns={["time", ...series].map((name) => episode.value[name] ?? [])}
      scale={series[0] === "advantage" ? "centred" : "positive"}
      least={1}
    >
      <p>{words}</p>
    </Chart>
  );
  return (
    <section class="lesson" aria-label="How PPO learns">
      <h2>How PPO learns, from one episode of the actor as it is now</h2>
      <label class="timeline">
        Discount
        <input
          type="range"
          min={0.5}
          max={1}
          step={0.005}
          value={discount.value}
          onInput={(event) => (discount.value = event.currentTarget.valueAsNumber)}
        />
        <span>{discount.value.toFixed(3)}</span>
      </label>
      {chart(
        "Reward",
        ["reward"],
        "What each step earned. Nothing says which earlier action it was for.",
      )}
      {chart(
        "Return and value",
        ["return", "value"],
        "The return adds up later rewards, each less by the discount. The value is the critic's guess at it, for the run's own discount.",
      )}
      {chart(
        "Advantage",
        ["advantage"],
        "How much better it went than the critic expected. Actions above zero are made likelier, until the clip stops them.",
      )}
    </section>
  );
}
