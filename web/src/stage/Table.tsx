/** Q-learning's table: a small grid of the last two inputs, within a large one of the first two. */
import { colours, FONT } from "../theme";
import { useCanvas } from "../widgets/useCanvas";
import type { Player } from "./player";

const [MARGIN, GAP] = [18, 5];

export function Table({ player }: { player: Player }) {
  const canvas = useCanvas((pen, width, height) => {
    const { table, inputs, layout } = player.scene.peek();
    if (!table) return;
    const palette = colours.peek();
    const [xs, speeds, angles, rates] = table.cuts.map((cuts) => cuts.length + 1);
    const [wide, high] = [(width - MARGIN) / xs, (height - MARGIN) / speeds];
    const [w, h] = [(wide - GAP) / angles, (high - GAP) / rates];
    const present = Math.round(player.frame?.[layout.nodes + inputs.length] ?? -1);
    pen.clearRect(0, 0, width, height);
    table.values.forEach((worths, box) => {
      const [rate, angle] = [box % rates, Math.floor(box / rates) % angles];
      const outer = Math.floor(box / rates / angles);
      const x = MARGIN + Math.floor(outer / speeds) * wide + angle * w;
      const y = (speeds - 1 - (outer % speeds)) * high + (rates - 1 - rate) * h;
      const best = Math.max(...worths);
      const side = worths.indexOf(best) / (worths.length - 1);
      const filled = worths.some(Boolean);
      const action = side < 0.5 ? palette.cool : side > 0.5 ? palette.accent : palette.faint;
      pen.fillStyle = filled ? action : palette.line;
      pen.globalAlpha = filled ? 1 + 0.75 * best : 0.5;
      pen.fillRect(x, y, w - 1, h - 1);
      pen.globalAlpha = 1;
      pen.strokeStyle = palette.text;
      pen.lineWidth = 2;
      if (box === present) pen.strokeRect(x + 1, y + 1, w - 3, h - 3);
    });
    pen.fillStyle = palette.faint;
    pen.font = `11px ${FONT}`;
    pen.textAlign = "center";
    pen.fillText(`${inputs[0]}, and ${inputs[2]} within it`, (width + MARGIN) / 2, height - 5);
    pen.rotate(-Math.PI / 2);
    pen.fillText(`${inputs[1]}, and ${inputs[3]} within it`, (MARGIN - height) / 2, 10);
  });
  const values = player.scene.value.table?.values ?? [];
  const filled = values.filter((worths) => worths.some(Boolean)).length;
  return (
    <div class="network" role="img" aria-label={`${filled} of ${values.length} boxes are filled.`}>
      <canvas ref={canvas} />
    </div>
  );
}
