/** Draws the rail, the ghosts, the lead with its trail, and the visitor's hand. */
import type { Scene } from "../engine/replies";
import { type Colours, FONT } from "../theme";
import { layout, type Player, reach } from "./player";
import { heldPoint, joints, type Point, type View } from "./view";

type Pen = CanvasRenderingContext2D;

/** Viridis, from the oldest part of the trail to the newest. */
const TRAIL = [
  "#482878",
  "#3e4a89",
  "#31688e",
  "#26828e",
  "#1f9e89",
  "#35b779",
  "#6dcd59",
  "#b4de2c",
];

export function drawStage(pen: Pen, view: View, player: Player, colours: Colours): void {
  const scene = player.scene.peek();
  const { frame, hand } = player;
  const unit = Math.max((view.scale * reach(scene)) / 200, 0.62);
  pen.fillStyle = colours.stage;
  pen.fillRect(0, 0, view.width, view.height);
  pen.lineCap = pen.lineJoin = "round";
  drawRail(pen, view, scene, unit, colours);
  if (!frame) return;

  const { size, up } = layout(scene);
  pen.strokeStyle = pen.fillStyle = colours.cool;
  pen.globalAlpha = 0.2;
  for (let at = size; at < frame.length; at += size) {
    const points = joints(scene, frame, at);
    line(pen, view, points, 2.2 * unit);
    disc(pen, view, points.at(-1)!, 5 * unit);
  }

  const points = joints(scene, frame);
  drawTrail(pen, view, [...player.trail, points.at(-1)!], unit);

  pen.globalAlpha = 1;
  pen.fillStyle = pen.strokeStyle = colours.text;
  pen.beginPath();
  pen.roundRect(
    view.x(frame[0]) - 26 * unit,
    view.y(0) - 11 * unit,
    52 * unit,
    22 * unit,
    6 * unit,
  );
  pen.fill();
  pen.strokeStyle = colours.stage;
  line(pen, view, points, 9 * unit);
  pen.strokeStyle = colours.text;
  line(pen, view, points, 5 * unit);
  const heaviest = Math.max(...scene.masses);
  scene.masses.forEach((mass, i) => {
    pen.fillStyle =
      frame[up] > 0.5 && player.stepsUp * scene.dt > 0.5 ? colours.good : colours.accent;
    disc(pen, view, points[i + 1], (5 + 9 * Math.cbrt(mass / heaviest)) * unit);
  });

  if (hand) {
    pen.fillStyle = pen.strokeStyle = colours.accent;
    pen.setLineDash([2, 7]);
    line(pen, view, [heldPoint(points, hand), [hand.x, hand.y]], 2.5);
    pen.setLineDash([]);
    disc(pen, view, [hand.x, hand.y], 5);
  }
}

function drawRail(pen: Pen, view: View, scene: Scene, unit: number, colours: Colours): void {
  // The stops stand where the cart's edge is when its centre is at the rail's end.
  const [left, right] = [view.x(-scene.rail) - 29 * unit, view.x(scene.rail) + 29 * unit];
  const y = Math.round(view.y(0));
  pen.fillStyle = colours.line;
  pen.fillRect(left, y - 2, right - left, 4);
  pen.fillStyle = colours.faint;
  for (const x of [left, right]) pen.fillRect(x - 2, y - 14 * unit, 4, 28 * unit);
  pen.font = `11px ${FONT}`;
  pen.textAlign = "center";
  const spacing = Math.ceil(48 / view.scale);
  const last = Math.floor(scene.rail / spacing) * spacing;
  for (let metres = -last; metres <= last; metres += spacing) {
    const label = metres ? `${metres} m`.replace("-", "−") : "0";
    pen.fillText(label, view.x(metres), y + 14 + 16 * unit);
  }
}

function drawTrail(pen: Pen, view: View, trail: Point[], unit: number): void {
  pen.lineCap = "butt";
  TRAIL.forEach((colour, i) => {
    const [from, to] = [i, i + 1].map((k) => Math.floor((k * (trail.length - 1)) / TRAIL.length));
    pen.strokeStyle = colour;
    pen.globalAlpha = (i + 2) / (TRAIL.length + 1);
    line(pen, view, trail.slice(from, to + 1), (1.2 + 0.4 * i) * unit);
  });
  pen.lineCap = "round";
}

function line(pen: Pen, view: View, points: Point[], width: number): void {
  pen.lineWidth = width;
  pen.beginPath();
  for (const [x, y] of points) pen.lineTo(view.x(x), view.y(y));
  pen.stroke();
}

function disc(pen: Pen, view: View, [x, y]: Point, radius: number): void {
  pen.beginPath();
  pen.arc(view.x(x), view.y(y), radius, 0, 2 * Math.PI);
  pen.fill();
}
