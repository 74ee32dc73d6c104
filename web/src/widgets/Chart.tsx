/** A line chart that fills its box. */
import { useEffect, useRef } from "preact/hooks";
import UPlot from "uplot";
import "uplot/dist/uPlot.min.css";
import { type Colours, colours, FONT } from "../theme";

interface Props {
  title: string;
  xLabel: string;
  yLabel: string;
  series: { label: string; colour: keyof Colours }[];
  /** The x values, then each series. */
  columns: number[][];
  /** Whether the values are shares, shown from 0 to 100%. */
  shares?: boolean;
  /** Places on x to mark with a dashed line. */
  marks?: number[];
}

export function Chart({ title, xLabel, yLabel, series, columns, shares, marks = [] }: Props) {
  const box = useRef<HTMLDivElement>(null);
  const plot = useRef<UPlot | null>(null);
  const latest = useRef({ columns, marks });
  latest.current = { columns, marks };
  const palette = colours.value;

  useEffect(() => {
    const font = `11px ${FONT}`;
    const axis = {
      stroke: palette.faint,
      font,
      labelFont: font,
      labelSize: 14,
      gap: 3,
      grid: { stroke: palette.line, width: 1 },
      ticks: { show: false },
    };
    const options: UPlot.Options = {
      width: 0,
      height: 0,
      padding: [6, 14, 0, 0],
      legend: { show: false },
      cursor: { show: false },
      scales: {
        x: { time: false, range: (_, __, max) => [0, Math.max(max ?? 0, 10)] },
        y: { range: (_, __, max) => [0, shares ? 1 : 1.05 * (max || 1)] },
      },
      axes: [
        { ...axis, label: xLabel, size: 18 },
        {
          ...axis,
          label: yLabel,
          size: 38,
          space: 22,
          values: (_, ticks) => ticks.map((v) => (shares ? `${Math.round(100 * v)}%` : v)),
        },
      ],
      series: [
        {},
        ...series.map(({ colour }) => ({
          stroke: palette[colour],
          width: 1.5,
          points: { show: false },
        })),
      ],
      hooks: { draw: [(chart) => drawMarks(chart, latest.current.marks, palette.text)] },
    };
    const chart = new UPlot(options, latest.current.columns as UPlot.AlignedData, box.current!);
    plot.current = chart;
    const observer = new ResizeObserver(([{ contentRect }]) => {
      chart.setSize({ width: contentRect.width, height: contentRect.height });
    });
    observer.observe(box.current!);
    return () => {
      observer.disconnect();
      chart.destroy();
    };
  }, [palette]);

  useEffect(() => plot.current?.setData(columns as UPlot.AlignedData), [columns]);

  return (
    <section class="panel chart">
      <header>
        <h2>{title}</h2>
        <ul class="key">
          {series.map(({ label, colour }) => (
            <li key={label} style={{ "--swatch": `var(--${colour})` }}>
              {label}
            </li>
          ))}
          {marks.length > 0 && <li class="dashed">restart</li>}
        </ul>
      </header>
      <div class="plot" ref={box} role="img" aria-label={`${yLabel} against ${xLabel}`} />
    </section>
  );
}

function drawMarks(chart: UPlot, marks: number[], colour: string): void {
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
