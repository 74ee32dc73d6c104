/** A line chart that fills its box. */
import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import "./english";
import UPlot from "uplot";
import "uplot/dist/uPlot.min.css";
import { roughly } from "../format";
import { type Colours, colours, FONT } from "../theme";
import { type Column, drawBands, drawCurve, drawMarks, drawPromotions, piled } from "./marks";
import { savePicture } from "./picture";

interface Props {
  title: string;
  xLabel: string;
  yLabel: string;
  series: string[];
  colours?: (keyof Colours)[];
  /** Whether the series are parts of a whole. They then go unnamed. */
  stacked?: boolean;
  /** The x values, then each series. Null leaves a gap. */
  columns: Column[];
  scale?: keyof typeof RANGES;
  /** How much of x to show, up to its latest value. By default, all from zero. */
  window?: number;
  /** Places on x to mark with a dashed line. */
  marks?: number[];
  /** Places on x to mark in green, on the first series. */
  promotions?: number[];
  /** A path that may double back, as x values and y values. It fixes x to the span of `columns`. */
  curve?: [number[], Column];
  /** A low and a high column for each series. */
  bands?: [Column, Column][];
  /** The least span of x. */
  least?: number;
  /** A file name, to offer the chart as a picture. */
  saveAs?: string;
  /** Buttons to go under it. */
  children?: ComponentChildren;
}

const SERIES = ["accent", "cool", "good", "bad", "text"] as const;
/** Okabe and Ito's palette, which is told apart by the colour-blind too. */
const OTHERS = "#e69f00 #56b4e9 #009e73 #f0e442 #0072b2 #d55e00 #cc79a7 #999999".split(" ");

/** The y axis, given the least and the greatest value. */
const RANGES = {
  positive: (min: number, max: number) => [1.05 * Math.min(min, 0), 1.05 * (max > 0 ? max : 1)],
  signed: (min: number, max: number) => [-1.1, 1.1].map((side) => side * Math.max(-min, max, 1)),
  centred: (min: number, max: number) =>
    [-1.1, 1.1].map((side) => side * (Math.max(-min, max) || 1)),
  share: () => [0, 1],
  angle: () => [-180, 180],
  log: (min: number) => [10 ** (2 * Math.floor(Math.log10(min || 1e-8) / 2)), 100],
};
const quarters = (_: UPlot, __: number, min: number, max: number) => [
  min,
  min / 2,
  0,
  max / 2,
  max,
];

export function Chart(props: Props) {
  const {
    title,
    xLabel,
    yLabel,
    series,
    columns,
    scale = "positive",
    window,
    marks = [],
    promotions = [],
    stacked,
    curve,
    bands = [],
    least = 10,
    saveAs,
  } = props;
  const palette = colours.value;
  const own = (props.colours ?? SERIES).map((name) => palette[name]);
  const tints = series.map(
    (_, i) => (stacked ? OTHERS : [...own, ...OTHERS.slice(3)])[i] ?? palette.faint,
  );
  const data = useMemo(() => {
    const [xs = [], ...ys] = columns;
    const filled = curve ? ys : series.map((_, i) => ys[i] ?? xs.map(() => null));
    return [xs, ...(stacked ? piled(filled) : filled)] as UPlot.AlignedData;
  }, [columns, series.length]);
  const box = useRef<HTMLDivElement>(null);
  const plot = useRef<UPlot | null>(null);
  const latest = useRef({ data, marks, promotions, curve, bands, least });
  latest.current = { data, marks, promotions, curve, bands, least };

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
        x: {
          time: false,
          range: (_, min, max) => {
            const end = Math.max(max ?? 0, window ?? latest.current.least);
            return curve ? [min, max] : [window ? end - window : 0, end];
          },
        },
        y: {
          distr: scale === "log" ? 3 : 1,
          range: (_, min, max) => {
            const ys = latest.current.curve?.[1].map(Number);
            return RANGES[scale](ys ? Math.min(...ys) : min, ys ? Math.max(...ys) : max) as [
              number,
              number,
            ];
          },
        },
      },
      axes: [
        {
          ...axis,
          label: xLabel,
          size: 18,
          values: (_, ticks) => ticks.map((tick) => tickLabel(tick)),
          ...(curve && { splits: quarters }),
        },
        {
          ...axis,
          label: yLabel,
          size: 38,
          space: 22,
          filter: (_, ticks) => ticks,
          values: (_, ticks) => ticks.map((tick) => tickLabel(tick, scale)),
          ...(scale === "angle" && { splits: quarters }),
          ...(scale === "log" && { splits: (_, __, min) => powers(min) }),
        },
      ],
      series: [
        {},
        ...(curve ? [{ width: 0, points: { show: false } }] : []),
        ...tints.map((colour) => ({
          ...(stacked ? { fill: colour, width: 0 } : { stroke: colour, width: 1.5 }),
          points: { show: false },
        })),
      ],
      hooks: {
        draw: [
          (chart) => drawBands(chart, latest.current.bands, tints),
          (chart) => drawMarks(chart, latest.current.marks, palette.text),
          (chart) => drawPromotions(chart, latest.current.promotions, palette.good),
          (chart) => latest.current.curve && drawCurve(chart, latest.current.curve, palette.accent),
        ],
      },
    };
    const chart = new UPlot(options, latest.current.data, box.current!);
    plot.current = chart;
    const observer = new ResizeObserver(([{ contentRect }]) => {
      chart.setSize({ width: contentRect.width, height: contentRect.height });
    });
    observer.observe(box.current!);
    return () => {
      observer.disconnect();
      chart.destroy();
    };
  }, [palette, series.length, xLabel, yLabel, scale]);

  useEffect(() => plot.current?.setData(data), [data]);

  const save = () => {
    const key = series.map((label, i): [string, string] => [label, tints[i]]);
    savePicture(saveAs!, plot.current!.ctx.canvas, title, key, palette);
  };

  return (
    <section class="panel chart">
      <header>
        <h2>{title}</h2>
        <ul class="key">
          {(stacked || (series.length < 2 && series[0] === title.toLowerCase()) ? [] : series).map(
            (label, i) => (
              <li key={label} style={{ "--swatch": tints[i] }}>
                {label}
              </li>
            ),
          )}
          {marks.length > 0 && <li class="dashed">restart</li>}
          {promotions.length > 0 && <li class="dot">promoted</li>}
        </ul>
      </header>
      <div class="plot" ref={box} role="img" aria-label={`${yLabel} against ${xLabel}`} />
      {(props.children || saveAs) && (
        <footer class="controls">
          {props.children}
          {saveAs && <button onClick={save}>Download picture</button>}
        </footer>
      )}
    </section>
  );
}

/** Every second power of ten from 1 down. */
function powers(min: number): number[] {
  return Array.from({ length: Math.round(1 - Math.log10(min) / 2) }, (_, i) => 100 ** -i).reverse();
}

function tickLabel(tick: number, scale?: Props["scale"]): string {
  if (scale === "share") return `${Math.round(100 * tick)}%`;
  if (Math.abs(tick) >= 1e4) return roughly(tick);
  return scale === "log" && tick < 0.01
    ? tick.toExponential(0)
    : String(Number(tick.toPrecision(6)));
}
