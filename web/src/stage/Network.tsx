/** The lead's network: wires that change with its weights, under nodes that change every frame. */
import { useRef } from "preact/hooks";
import type { Scene } from "../engine/replies";
import { type Colours, colours, FONT } from "../theme";
import { useCanvas } from "../widgets/useCanvas";
import type { Pen } from "./pen";
import type { Player } from "./player";

/** A hidden node with no connections has no radius. */
type Node = { x: number; y: number; radius: number };

const LABELS = 92;

export function Network({ player }: { player: Player }) {
  const drawn = useRef<unknown[]>([]);
  const places = useRef<Node[]>([]);
  const wires = useCanvas((pen, width, height) => {
    const [scene, palette] = [player.scene.peek(), colours.peek()];
    const now = [scene, palette, pen.canvas.width, pen.canvas.height, document.fonts.status];
    if (now.every((part, i) => part === drawn.current[i])) return;
    drawn.current = now;
    places.current = place(scene, width, height);
    pen.clearRect(0, 0, width, height);
    drawWires(pen, scene, places.current, palette);
  });

  const waited = useRef(0);
  const nodes = useCanvas((pen, width, height, seconds) => {
    // Half the frames are enough here, and the rest of the CPU goes to evolution.
    if ((waited.current += seconds) < 1 / 32 || !player.frame) return;
    waited.current = 0;
    pen.clearRect(0, 0, width, height);
    const values = player.frame.subarray(player.scene.peek().layout.nodes);
    drawNodes(pen, places.current, values, colours.peek());
  });

  const scene = player.scene.value;
  const hidden = depths(scene).filter(Boolean).length;
  const outputs = Object.keys(scene.outputs).join(", ");
  return (
    <div
      class="network"
      role="img"
      aria-label={`Inputs ${scene.inputs.join(", ")}; ${hidden} hidden units; ${scene.edges.length} connections; output ${outputs}.`}
    >
      <canvas ref={wires} />
      <canvas ref={nodes} />
    </div>
  );
}

/** Each hidden node's column: one past whatever it hears within the step. 0 if it is unconnected. */
function depths({ inputs, hidden, edges, labels }: Scene): number[] {
  const found = new Array<number>(hidden).fill(0);
  for (const [from, to] of edges.toSorted((a, b) => a[1] - b[1])) {
    const [sender, receiver] = [from - inputs.length, to - inputs.length];
    if (sender in found) found[sender] ||= 1;
    if (!(receiver in found)) continue;
    // The neurons of a recurrent layer hear each other a step late, and so stand side by side.
    const direct = sender < receiver && !(sender in labels && receiver in labels);
    found[receiver] = Math.max(found[receiver], 1 + (direct ? (found[sender] ?? 0) : 0));
  }
  return found;
}

function place(scene: Scene, width: number, height: number): Node[] {
  const spot = (i: number, count: number, x: number, largest: number) => ({
    x,
    y: ((i + 0.5) * height) / count,
    radius: Math.min(largest, (0.42 * height) / count),
  });
  const columns = depths(scene);
  const [left, right, deepest] = [LABELS + 10, width - 40, Math.max(...columns)];
  const shown = [...columns.keys()].filter((i) => columns[i]);
  const outputs = Object.keys(scene.outputs);
  return [
    ...scene.inputs.map((_, i) => spot(i, scene.inputs.length, left, 5.5)),
    ...columns.map((depth, i) => {
      const x = left + ((right - left) * (depth + 0.4)) / (deepest + 1.4);
      // Outside a full layer each node has a row of its own, so that few wires overlap.
      const layer = shown.filter((other) => columns[other] === depth);
      const rows = layer.length > 4 ? layer : shown.toSorted((a, b) => (a % 3) - (b % 3));
      return spot(rows.indexOf(i), rows.length || 1, x, depth ? 7.5 : 0);
    }),
    ...outputs.map((_, i) => spot(i, outputs.length, right, outputs.length > 1 ? 6 : 11)),
  ];
}

function drawWires(pen: Pen, scene: Scene, nodes: Node[], colours: Colours): void {
  const strongest = Math.max(1, ...scene.edges.map(([, , weight]) => Math.abs(weight)));
  const faintest = Math.min(Math.max(8 / scene.edges.length, 0.05), 0.4);
  for (const [from, to, weight] of scene.edges) {
    const [a, b, strength] = [nodes[from], nodes[to], Math.abs(weight) / strongest];
    pen.strokeStyle = weight > 0 ? colours.accent : colours.cool;
    pen.globalAlpha = faintest + (0.75 - faintest) * strength;
    pen.lineWidth = 0.6 + strength;
    pen.beginPath();
    pen.moveTo(a.x, a.y);
    if (a.x < b.x) pen.lineTo(b.x, b.y);
    else pen.bezierCurveTo(a.x + 34, a.y - 26, b.x - 34, b.y - 26, b.x, b.y);
    pen.stroke();
  }
  pen.globalAlpha = pen.lineWidth = 1;
  pen.fillStyle = colours.panel;
  pen.strokeStyle = colours.faint;
  for (const { x, y, radius } of nodes.filter(({ radius }) => radius)) {
    pen.beginPath();
    pen.arc(x, y, radius, 0, 2 * Math.PI);
    pen.fill();
    pen.stroke();
  }
  pen.fillStyle = colours.faint;
  pen.font = `11px ${FONT}`;
  pen.textBaseline = "middle";
  pen.textAlign = "right";
  scene.inputs.forEach((name, i) => pen.fillText(name, LABELS - 2, nodes[i].y));
  pen.textAlign = "center";
  const first = scene.inputs.length;
  for (const [i, name] of Object.entries(scene.labels)) {
    pen.fillText(name, nodes[first + Number(i)].x, nodes[first + Number(i)].y - 15);
  }
  Object.keys(scene.outputs).forEach((name, i) => {
    const { x, y, radius } = nodes[first + scene.hidden + i];
    pen.fillText(name.replace("_", " "), x - 2, y + radius + 8);
  });
}

/** A node's fill grows with its activation, in the colour of its sign. */
function drawNodes(pen: Pen, nodes: Node[], values: Float64Array, colours: Colours): void {
  nodes.forEach(({ x, y, radius }, i) => {
    pen.fillStyle = values[i] > 0 ? colours.accent : colours.cool;
    pen.beginPath();
    pen.arc(x, y, radius * Math.sqrt(Math.min(Math.abs(values[i] || 0), 1)), 0, 2 * Math.PI);
    pen.fill();
  });
}
