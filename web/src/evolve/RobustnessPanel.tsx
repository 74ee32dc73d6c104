/** How the champion stands up to a real rig's flaws, and where it gets up from. */
import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { ask } from "../engine/client";
import type { ReportCard } from "../engine/replies";
import { measured, player } from "./model";

const percent = (share: number) => `${Math.round(100 * share)}%`;

export function RobustnessPanel() {
  const card = useSignal<ReportCard | "measuring" | null>(null);
  useEffect(() => void (card.value = null), [measured.value]);
  if (!measured.value || player.scene.value.form !== "chain") return null;
  const measure = async () => {
    card.value = "measuring";
    const found = await ask("evolve.report_card");
    if (card.value === "measuring") card.value = found;
  };
  return (
    <section class="panel robustness">
      <header>
        <h2>Would it work on a real rig?</h2>
        {(card.value === null || card.value === "measuring") && (
          <button disabled={card.value !== null} onClick={() => void measure()}>
            {card.value ? "Measuring…" : "Report card"}
          </button>
        )}
      </header>
      {card.value && card.value !== "measuring" && <Card {...card.value} />}
    </section>
  );
}

function Card({ tests, up_under_knocks, map_axes, map }: ReportCard) {
  return (
    <>
      <div>
        <p>
          Recovery with one flaw at a time, at five levels. For pushes, it is the share of 20 s
          spells without a fall. Under repeated hard knocks it is up for {percent(up_under_knocks)}{" "}
          of a minute.
        </p>
        {Object.entries(tests).map(([name, [unit, levels, success]]) => (
          <dl key={name}>
            <div>
              <dt class="flaw">{name.replace("_", " ")}</dt>
              <dd class="unit">{unit}</dd>
            </div>
            {levels.map((level, i) => (
              <div key={level} style={{ "--share": percent(success[i]) }}>
                <dt>{level}</dt>
                <dd>{percent(success[i])}</dd>
              </div>
            ))}
          </dl>
        ))}
      </div>
      <figure>
        <svg
          viewBox={`0 0 ${map.length} ${map.length}`}
          role="img"
          aria-label="Where it gets up from"
        >
          {map.flatMap((row, y) =>
            row.map((held, x) => (
              <rect
                key={`${x} ${y}`}
                x={x}
                y={y}
                width={0.9}
                height={0.9}
                rx={held ? 0 : 1}
                fill={`var(--${held ? "good" : "bad"})`}
              />
            )),
          )}
        </svg>
        <figcaption>
          It gets up from the green squares. Across: {map_axes[0]}. Upward: {map_axes[1]}.
        </figcaption>
      </figure>
    </>
  );
}
