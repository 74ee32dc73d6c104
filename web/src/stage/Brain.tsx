/** What the lead decides with: its network, or its table. */
import { Network } from "./Network";
import type { Player } from "./player";
import { Table } from "./Table";

const KEYS = {
  network: { accent: "positive", cool: "negative" },
  table: { cool: "left", faint: "none", accent: "right" },
};

/** In pixels. Each input's name needs a line. */
const [HEADER, LINE] = [44, 11.5];

export function Brain({ player }: { player: Player }) {
  const { table, inputs } = player.scene.value;
  const kind = table ? "table" : "network";
  return (
    <section class="panel brain" style={{ minHeight: `${HEADER + LINE * inputs.length}px` }}>
      <header>
        <h2>Its {kind}</h2>
        <ul class="key">
          {Object.entries(KEYS[kind]).map(([colour, meaning]) => (
            <li key={meaning} style={{ "--swatch": `var(--${colour})` }}>
              {meaning}
            </li>
          ))}
        </ul>
      </header>
      {kind === "table" ? <Table player={player} /> : <Network player={player} />}
    </section>
  );
}
