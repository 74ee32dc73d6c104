/** The lead's network: wires that change with its weights, under nodes that change every frame. */
import { useRef } from "preact/hooks";
import type { Scene } from "../engine/replies";
import { type Colours, colours, FONT } from "../theme";
import { useCanvas } from "../widgets/useCanvas";
import type { Pen } from "./pen";
import type { Player } from "./player";

type Node = { x: number; y: number; radius: number };

const LABELS = 92;

export function Network({ player }: { player: Player }) {
  const drawn = useRef<unknown[]>([]);
  const wires = useCanvas((pen, width, height) => {
    const [scene, palette] = [player.scene.peek(), colours.peek()];
    const now = [scene, palette, pen.canvas.width, pen.canvas.height, document.fonts.status];
    if (now.every((part, i) => part === drawn.current[i])) return;
    drawn.current = now;
    pen.clearRect(0, 0, width, height);
    drawWires(pen, scene, place(scene, width, height), palette);
  });

  const waited = useRef(0);
  const nodes = useCanvas((pen, width, height, seconds) => {
    // Half the frames are enough here, and the rest of the CPU goes to evolution.
    if ((waited.current += seconds) < 1 / 32 || !player.frame) return;
    waited.current = 0;
    const scene = player.scene.peek();
    pen.clearRect(0, 0, width, height);
    const values = player.frame.subarray(scene.layout.nodes);
    drawNodes(pen, place(scene, width, height), values, colours.peek());
  });

  const { inputs, hidden, outputs } = player.scene.value;
  return (
    <div
      class="network"
      role="img"
      aria-label={`Inputs ${inputs.join(", ")}; ${hidden} hidden units; output ${outputs.join(", ")}.`}
    >
      <canvas ref={wires} />
      <canvas ref={nodes} />
    </div>
  );
}

function place(scene: Scene, width: number, height: number): Node[] {
  const column = (count: number, x: number, largest: number) =>
    Array.from({ length: count }, (_, i) => ({
      x,
      y: ((i + 0.5) * height) / count,
      radius: Math.min(largest, (0.42 * height) / count),
    }));
  return [
    ...column(scene.inputs.length, LABELS + 10, 5.5),
    ...column(scene.hidden, LABELS + 0.6 * (width - LABELS - 36), 7.5),
    ...column(scene.outputs.length, width - 40, 11),
  ];
}

function drawWires(pen: Pen, scene: Scene, nodes: Node[], colours: Colours): void {
  const strongest = Math.max(1, ...scene.edges.map(([, , weight]) => Math.abs(weight)));
  for (const [from, to, weight] of scene.edges) {
    const strength = Math.abs(weight) / strongest;
    pen.strokeStyle = weight > 0 ? colours.accent : colours.cool;
    pen.globalAlpha = 0.05 + 0.7 * strength;
    pen.lineWidth = 0.6 + strength;
    pen.beginPath();
    pen.moveTo(nodes[from].x, nodes[from].y);
    pen.lineTo(nodes[to].x, nodes[to].y);
    pen.stroke();
  }
  pen.globalAlpha = pen.lineWidth = 1;
  pen.fillStyle = colours.panel;
  pen.strokeStyle = colours.faint;
  for (const { x, y, radius } of nodes) {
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
  nodes
    .slice(-scene.outputs.length)
    .forEach(({ x, y }, i) => pen.fillText(scene.outputs[i], x + 3, y + 24));
}

/** A node's fill grows with its activation, in the colour of its sign. */
function drawNodes(pen: Pen, nodes: Node[], values: Float64Array, colours: Colours): void {
  nodes.forEach(({ x, y, radius }, i) => {
    pen.fillStyle = values[i] > 0 ? colours.accent : colours.cool;
    pen.beginPath();
    pen.arc(x, y, radius * Math.sqrt(Math.min(Math.abs(values[i]), 1)), 0, 2 * Math.PI);
    pen.fill();
  });
}
