/** Draws the rail, the ghosts, the pendulum with its trail, and whatever pushes or pulls it. */
import { drawStreet } from "../street/street";
import { type Colours, FONT } from "../theme";
import { arrow, disc, line, type Pen, trail } from "./pen";
import { type Player, reach } from "./player";
import { heldPoint, links, type Point, type View } from "./view";

/** Viridis, from the oldest part of the trail to the newest. */
const TRAIL = "#482878 #3e4a89 #31688e #26828e #1f9e89 #35b779 #6dcd59 #b4de2c".split(" ");

export function drawStage(
  pen: Pen,
  views: View[],
  player: Player,
  colours: Colours,
  names?: string[],
): void {
  const scene = player.scene.peek();
  const { frame, hand } = player;
  const [view] = views;
  if (scene.form === "street") {
    return views.forEach(({ box }, lane) =>
      drawStreet(pen, box, player, lane, colours, names?.[lane]),
    );
  }
  const unit = Math.max((view.scale * Math.min(reach(scene), scene.rail || Infinity)) / 200, 0.5);
  pen.fillStyle = colours.stage;
  pen.fillRect(
    0,
    0,
    pen.canvas.width / pen.getTransform().a,
    pen.canvas.height / pen.getTransform().d,
  );
  pen.lineCap = pen.lineJoin = "round";
  if (scene.rail) for (const each of views) drawRail(pen, each, scene.rail, unit, colours);
  if (!frame) return;

  const { size } = scene.layout;
  pen.strokeStyle = pen.fillStyle = colours.cool;
  pen.globalAlpha = 0.22;
  for (let at = views.length * size; at < frame.length; at += size) {
    const all = links(scene, frame, at);
    const chained = scene.form === "chain";
    line(pen, view, chained ? [all[0][0], ...all.map(([, to]) => to)] : all.flat(), 2.2 * unit);
    if (chained) disc(pen, view, all.at(-1)![1], 5 * unit);
  }
  pen.globalAlpha = 1;

  views.forEach((each, lane) => {
    if (lane * size < frame.length) drawPendulum(pen, each, player, lane, unit, colours);
    if (!names) return;
    pen.fillStyle = colours.text;
    pen.font = `600 14px ${FONT}`;
    pen.textAlign = "left";
    pen.fillText(
      names[lane],
      each.x(-scene.rail || -reach(scene)) - 29 * unit,
      each.y(0) - 14 * unit - 10,
    );
  });

  if (hand) {
    pen.fillStyle = pen.strokeStyle = colours.accent;
    pen.setLineDash([2, 7]);
    line(pen, view, [heldPoint(links(scene, frame), hand), [hand.x, hand.y]], 2.5);
    pen.setLineDash([]);
    disc(pen, view, [hand.x, hand.y], 5);
  }
}

function drawPendulum(
  pen: Pen,
  view: View,
  player: Player,
  lane: number,
  unit: number,
  colours: Colours,
): void {
  const scene = player.scene.peek();
  const frame = player.frame!.subarray(lane * scene.layout.size);
  const track = player.tracks[lane];
  const all = links(scene, frame);
  const chained = scene.form === "chain";
  if (chained) trail(pen, view, [...track.trail, all.at(-1)![1]], TRAIL, unit);

  pen.fillStyle = colours.text;
  const [x, y] = [view.x(frame[0]), view.y(0)];
  if (scene.rail) {
    pen.beginPath();
    pen.roundRect(x - 26 * unit, y - (chained ? 11 : 0) * unit, 52 * unit, 22 * unit, 6 * unit);
    pen.fill();
  } else {
    drawMotor(pen, [x, y], frame[scene.layout.physical - 1], unit, colours);
  }
  const tint = track.up * scene.dt > 0.5 ? colours.good : colours.accent;
  for (const [i, link] of all.entries()) {
    pen.strokeStyle = colours.stage;
    line(pen, view, link, (chained ? 9 : 13) * unit);
    pen.strokeStyle = chained ? colours.text : i ? colours.cool : tint;
    line(pen, view, link, (chained ? 5 : 9) * unit);
  }

  const heaviest = Math.max(...scene.masses);
  pen.fillStyle = tint;
  pen.strokeStyle = colours.bad;
  scene.masses.forEach((mass, i) => {
    const radius = chained ? (5 + 9 * Math.cbrt(mass / heaviest)) * unit : 0;
    disc(pen, view, all[i][1], radius);
    const [fx, fy] = frame.subarray(scene.layout.pushes + 2 * i);
    const newtons = Math.hypot(fx, fy);
    const pixels = (14 + 13 * Math.sqrt(newtons)) / newtons;
    if (newtons) arrow(pen, view, all[i][1], [fx * pixels, fy * pixels] as Point, radius + 5);
  });
}

/** A fixed pivot, ringed by an arc as long as its network's action. */
function drawMotor(pen: Pen, [x, y]: Point, action: number, unit: number, colours: Colours): void {
  pen.beginPath();
  pen.arc(x, y, 14 * unit, 0, 2 * Math.PI);
  pen.fill();
  pen.strokeStyle = action > 0 ? colours.accent : colours.cool;
  pen.lineWidth = 4 * unit;
  pen.beginPath();
  pen.arc(x, y, 24 * unit, -Math.PI / 2, Math.PI * (0.9 * action - 0.5), action < 0);
  pen.stroke();
}

export function drawRail(pen: Pen, view: View, rail: number, unit: number, colours: Colours): void {
  // The stops stand where the cart's edge is when its centre is at the rail's end.
  const [left, right] = [view.x(-rail) - 29 * unit, view.x(rail) + 29 * unit];
  const y = Math.round(view.y(0));
  pen.fillStyle = colours.line;
  pen.fillRect(left, y - 2, right - left, 4);
  pen.fillStyle = colours.faint;
  for (const x of [left, right]) pen.fillRect(x - 2, y - 14 * unit, 4, 28 * unit);
  pen.font = `11px ${FONT}`;
  pen.textAlign = "center";
  const spacing = Math.ceil(48 / view.scale);
  const last = Math.floor(rail / spacing) * spacing;
  for (let metres = -last; metres <= last; metres += spacing) {
    const label = metres ? `${metres} m`.replace("-", "−") : "0";
    pen.fillText(label, view.x(metres), y + 14 + 16 * unit);
  }
}
