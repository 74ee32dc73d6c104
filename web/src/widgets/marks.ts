/** What is drawn on a chart besides its lines. */
import type UPlot from "uplot";

export type Column = (number | null)[];

export function drawMarks(chart: UPlot, marks: number[], colour: string): void {
  const { ctx: pen, bbox } = chart;
  pen.save();
  pen.strokeStyle = colour;
  pen.lineWidth = devicePixelRatio;
  pen.setLineDash([4, 4]);
  pen.beginPath();
  for (const mark of marks) {
    const x = chart.valToPos(mark, "x", true);
    pen.moveTo(x, bbox.top);
    pen.lineTo(x, bbox.top + bbox.height);
  }
  pen.stroke();
  pen.restore();
}

export function drawPromotions(chart: UPlot, promotions: number[], colour: string): void {
  const [{ ctx: pen }, [xs, ys]] = [chart, chart.data];
  pen.fillStyle = colour;
  for (const x of promotions) {
    const y = chart.valToPos(ys[(xs as number[]).indexOf(x)] ?? 0, "y", true);
    pen.beginPath();
    pen.arc(chart.valToPos(x, "x", true), y, 2.5 * devicePixelRatio, 0, 2 * Math.PI);
    pen.fill();
  }
}

/** Each series with all those after it, so that the later, lower ones are painted over it. */
export function piled(columns: Column[]): Column[] {
  return columns.map((column, i) =>
    column.map((_, at) => columns.slice(i).reduce((sum, each) => sum + (each[at] ?? 0), 0)),
  );
}

export function drawCurve(chart: UPlot, [xs, ys]: [number[], Column], colour: string): void {
  const { ctx: pen } = chart;
  pen.save();
  pen.strokeStyle = pen.fillStyle = colour;
  pen.lineWidth = 1.5 * devicePixelRatio;
  pen.beginPath();
  let end: [number, number] | null = null;
  for (const [i, y] of ys.entries()) {
    const joined = end !== null;
    end = y === null ? null : [chart.valToPos(xs[i], "x", true), chart.valToPos(y, "y", true)];
    if (end) pen[joined ? "lineTo" : "moveTo"](...end);
  }
  pen.stroke();
  pen.beginPath();
  if (end) pen.arc(...end, 4 * devicePixelRatio, 0, 2 * Math.PI);
  pen.fill();
  pen.restore();
}

/** Shades between each series' low and high values. */
export function drawBands(chart: UPlot, bands: [Column, Column][], tints: string[]): void {
  const [{ ctx: pen }, [xs]] = [chart, chart.data];
  pen.save();
  pen.globalAlpha = 0.16;
  bands.forEach((band, i) => {
    const [low, high] = band.map((ys) => ys.flatMap((y, at) => (y === null ? [] : [[xs[at], y]])));
    pen.fillStyle = tints[i];
    pen.beginPath();
    for (const [x, y] of [...low, ...high.reverse()]) {
      pen.lineTo(chart.valToPos(x, "x", true), chart.valToPos(y, "y", true));
    }
    pen.fill();
  });
  pen.restore();
}
