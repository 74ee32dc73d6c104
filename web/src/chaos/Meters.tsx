/** The Chaos page's measurements. */
import { count, plain } from "../format";
import { Chart } from "../widgets/Chart";
import type { ChaosModel } from "./model";

export function Divergence({ model }: { model: ChaosModel }) {
  const measures = model.measures.value;
  const exponent = measures && measures.seconds >= 2 ? measures.lyapunov : null;
  return (
    <Chart
      title="Divergence"
      xLabel="time (s)"
      yLabel="tips apart (m)"
      series={["first two"]}
      columns={measures?.separation ?? [[], []]}
      scale="log"
    >
      <p>
        Lyapunov exponent{" "}
        <b class="lyapunov">{exponent === null ? "–" : `${exponent.toFixed(2)} /s`}</b>
      </p>
      <p>
        {exponent !== null && exponent > 0.3
          ? `A small gap doubles every ${(Math.LN2 / exponent).toFixed(1)} s.`
          : "It is the rate at which a small gap grows."}
      </p>
    </Chart>
  );
}

export function Energy({ model }: { model: ChaosModel }) {
  const { energy = 0, drift = 0 } = model.measures.value ?? {};
  const percent = (share: number) => `${Math.min(Math.max(100 * share, 0), 100)}%`;
  return (
    <section class="panel energy">
      <header>
        <h2>Energy</h2>
        <b data-drift={drift}>
          {drift < 0 ? "−" : "+"}
          {Math.abs(100 * drift).toFixed(Math.abs(drift) < 0.01 ? 5 : 1)}%
        </b>
      </header>
      <div class="gauge" aria-hidden="true">
        <div style={{ width: percent(energy + drift) }} />
        <i style={{ left: percent(energy) }} />
      </div>
      <p>
        From hanging still, on the left, to upright. The mark is the start, and the figure is the
        largest change in a sample of the pendulums.
      </p>
    </section>
  );
}

export function UpChart({ model }: { model: ChaosModel }) {
  return (
    <Chart
      title="How many are up"
      xLabel="time (s)"
      yLabel="up"
      series={["share of the swarm"]}
      colours={["good"]}
      columns={model.upHistory.value}
      scale="share"
      window={60}
    />
  );
}

export function Caption({ model }: { model: ChaosModel }) {
  const setup = model.setup.value;
  if (!setup) return null;
  const { seconds, pace, up } = model.status.value;
  const { count: many, spread, time_scale } = setup.settings;
  const apart = spread === 1e-6 ? "a millionth of a degree" : `${plain(spread)}°`;
  const title = setup.rail
    ? `${count(up)} of ${count(many)} up`
    : many === 1
      ? "One pendulum"
      : `${count(many)} pendulums`;
  return (
    <div class="caption">
      <strong>{title}</strong>
      {!setup.rail && many > 1 && <span>Released {apart} apart</span>}
      <span>{seconds.toFixed(0)} s</span>
      <span class="slowed" role="status">
        {pace < 0.95 &&
          `This computer cannot keep up, so the clock runs at ${(pace * time_scale).toPrecision(1)}× real time. The steps are as fine as ever.`}
      </span>
    </div>
  );
}
