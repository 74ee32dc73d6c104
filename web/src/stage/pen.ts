/** Shapes placed in metres and sized in pixels. */
import type { Point, View } from "./view";

export type Pen = CanvasRenderingContext2D;

export function line(pen: Pen, view: View, points: Point[], width: number): void {
  pen.lineWidth = width;
  pen.beginPath();
  for (const [x, y] of points) pen.lineTo(view.x(x), view.y(y));
  pen.stroke();
}

export function disc(pen: Pen, view: View, [x, y]: Point, radius: number): void {
  pen.beginPath();
  pen.arc(view.x(x), view.y(y), radius, 0, 2 * Math.PI);
  pen.fill();
}

/** A trail, oldest point first, that thins and fades toward its end. One colour for each part. */
export function trail(pen: Pen, view: View, points: Point[], parts: string[], unit: number): void {
  pen.save();
  pen.lineCap = "butt";
  parts.forEach((colour, i) => {
    const [from, to] = [i, i + 1].map((k) => Math.floor((k * (points.length - 1)) / parts.length));
    const freshness = (i + 1) / parts.length;
    pen.strokeStyle = colour;
    pen.globalAlpha = freshness;
    line(pen, view, points.slice(from, to + 1), (1 + 3 * freshness) * unit);
  });
  pen.restore();
}

/** An arrow that ends `gap` pixels short of a point. Its size is in pixels, with y up. */
export function arrow(pen: Pen, view: View, [x, y]: Point, [dx, dy]: Point, gap: number): void {
  pen.save();
  pen.translate(view.x(x), view.y(y));
  pen.rotate(Math.atan2(-dy, dx));
  pen.lineWidth = 3.5;
  pen.stroke(new Path2D(`M${-gap - Math.hypot(dx, dy)} 0H${-gap}m-10-8l10 8l-10 8`));
  pen.restore();
}
