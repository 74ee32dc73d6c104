/** One generation of the genetic algorithm: who was selected, and how a child was made. */
import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import type { Breeding } from "../engine/replies";
import { count } from "../format";
import { breeding, report, resume } from "./model";

export function BreedingPanel() {
  return breeding.value && <Bred {...breeding.value} />;
}

function Bred({ scores, selected, elites, children }: Breeding) {
  const panel = useRef<HTMLElement>(null);
  useEffect(() => panel.current!.scrollIntoView({ block: "nearest" }), []);
  const chosen = useSignal(0);
  const { parents, genes, fromSecond, mutated } =
    children[Math.min(chosen.value, children.length - 1)];

  const picked = new Set(selected);
  const order = [
    ...selected,
    ...[...scores.keys()].filter((i) => !picked.has(i)).sort((a, b) => scores[b] - scores[a]),
  ];
  const top = scores[order[0]] || 1;
  const rank = (member: number) => order.indexOf(member) + 1;
  const role = (member: number, place: number) =>
    member === parents[0]
      ? "first"
      : member === parents[1]
        ? "second"
        : place < elites
          ? "elite"
          : picked.has(member)
            ? "selected"
            : "";
  const source = (i: number) => (mutated[i] ? "mutated" : fromSecond[i] ? "second" : "first");
  const tally = (kind: string) => mutated.filter((_, i) => source(i) === kind).length;

  return (
    <section class="panel breeding" ref={panel}>
      <header>
        <h2>How generation {count(report.value?.generations ?? 0)} bred</h2>
        <button onClick={() => void resume(1)}>Next generation</button>
      </header>
      <div>
        <h3>Selection</h3>
        <p>
          Each bar is a network, as tall as the number of others it beat over all its starts. The
          best {selected.length} of {scores.length} were <b class="selected">selected</b> to breed,
          and {elites} <b class="elite">elites</b> live on unchanged.
        </p>
        <svg
          class="ranking"
          viewBox={`0 0 ${order.length} 1`}
          preserveAspectRatio="none"
          role="img"
          aria-label="Scores, best first"
        >
          {order.map((member, place) => {
            const height = Math.max(scores[member] / top, 0.01);
            return (
              <rect
                key={place}
                class={role(member, place)}
                x={place}
                y={1 - height}
                width={0.8}
                height={height}
              />
            );
          })}
        </svg>
        <label class="timeline">
          Child
          <input
            type="range"
            min={0}
            max={children.length - 1}
            value={chosen.value}
            onInput={(e) => (chosen.value = e.currentTarget.valueAsNumber)}
          />
          <span>
            {chosen.value + 1} of {scores.length - elites}
          </span>
        </label>
      </div>
      <div>
        <h3>Crossover and mutation</h3>
        <p>
          Each bar is a weight. This child has {tally("first")} from <b class="first">one parent</b>
          , {tally("second")} crossed in from <b class="second">the other</b>, and{" "}
          {tally("mutated")} <b class="mutated">mutated</b>.
        </p>
        <Genome
          label={`Ranked ${rank(parents[0])}`}
          genes={genes[0]}
          all={genes}
          kind={(i) => (fromSecond[i] ? "" : "first")}
        />
        <Genome
          label={`Ranked ${rank(parents[1])}`}
          genes={genes[1]}
          all={genes}
          kind={(i) => (fromSecond[i] ? "second" : "")}
        />
        <Genome label="Their child" genes={genes[2]} all={genes} kind={source} />
      </div>
    </section>
  );
}

function Genome(props: {
  label: string;
  genes: number[];
  all: number[][];
  kind: (i: number) => string;
}) {
  const { label, genes, all, kind } = props;
  const largest = Math.max(...all.flat().map(Math.abs)) || 1;
  return (
    <div class="genome">
      <span>{label}</span>
      <svg viewBox={`0 -1 ${genes.length} 2`} preserveAspectRatio="none" aria-hidden="true">
        {genes.map((gene, i) => (
          <rect
            key={i}
            class={kind(i)}
            x={i}
            y={Math.min(-gene / largest, 0)}
            width={0.8}
            height={Math.abs(gene) / largest + 0.04}
          />
        ))}
      </svg>
    </div>
  );
}
