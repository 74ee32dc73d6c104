/** The Chaos page's main canvas. Dragging on it sets the starting pose. */
import type { RefObject, TargetedPointerEvent } from "preact";
import { useRef } from "preact/hooks";
import { amend } from "../route";
import { type Point, pointing } from "../stage/view";
import { colours } from "../theme";
import { useCanvas } from "../widgets/useCanvas";
import type { ChaosModel } from "./model";

const DEGREE = Math.PI / 180;
/** A press that moves less than this is a click, which must not throw the picture away. */
const DRAG_PIXELS = 6;

export function ChaosCanvas({
  model,
  share,
}: {
  model: ChaosModel;
  share: RefObject<HTMLCanvasElement | null>;
}) {
  const drawn = useRef<unknown[]>([]);
  const drag = useRef<{ x: number; y: number; link: number } | null>(null);
  const { picture } = model;

  const canvas = useCanvas(
    (pen, width, height, seconds) => {
      const [palette, angles] = [colours.peek(), model.posing.peek()];
      const { motion, setup } = model.running ?? {};
      const moves = motion && setup && model.moving.peek() && !angles;
      const stretch = moves ? motion.tick(seconds, setup.settings.time_scale) : null;
      const now = [motion, setup, palette, angles, pen.canvas.width, pen.canvas.height];
      if (!stretch && now.every((part, i) => part === drawn.current[i])) return;
      drawn.current = now;
      if (!motion || !setup) {
        if (model.setup.peek()) return; // the last picture stays until the next is ready
        pen.fillStyle = palette.stage;
        return pen.fillRect(0, 0, width, height);
      }
      picture.prepare(pen, width, height, setup, palette);
      if (!angles) picture.draw(pen, stretch ?? motion.still, motion.seconds, setup, palette);
      if (
        angles ||
        (motion.seconds === 0 && !setup.rail && setup.settings.count > setup.armsUpTo)
      ) {
        picture.drawArms(
          pen,
          pose(angles ?? setup.settings.angles, setup.settings.lengths),
          palette.accent,
          1,
        );
      }
      pen.canvas.dataset.simSeconds = motion.seconds.toFixed(3);
    },
    { alpha: false },
  );

  const setup = model.setup.value;
  const settings = setup && !setup.rail ? setup.settings : null;
  const pointAt = (event: PointerEvent) => pointing(canvas, { current: picture.view })(event).at;

  const press = (event: TargetedPointerEvent<HTMLCanvasElement>) => {
    if (!settings) return;
    // Near the pivot it takes the first link; farther out, the link that reaches so far.
    const distance = Math.hypot(...pointAt(event));
    let reached = 0;
    const link = settings.lengths.findIndex((length) => (reached += length) * 1.1 >= distance);
    drag.current = {
      x: event.clientX,
      y: event.clientY,
      link: link < 0 ? settings.links - 1 : link,
    };
    event.currentTarget.setPointerCapture(event.pointerId);
  };
  const move = (event: TargetedPointerEvent<HTMLCanvasElement>) => {
    if (!drag.current || !settings) return;
    const { x, y, link } = drag.current;
    if (!model.posing.value && Math.hypot(event.clientX - x, event.clientY - y) < DRAG_PIXELS)
      return;
    model.posing.value = reachFor(
      model.posing.value ?? settings.angles,
      settings.lengths,
      link,
      pointAt(event),
    );
  };
  const release = () => {
    const angles = model.posing.value?.map((angle) => Number(angle.toFixed(1))).join();
    drag.current = null;
    if (angles === settings?.angles.join()) void model.restart();
    else if (angles) amend({ angles });
  };

  return (
    <canvas
      ref={(element) => void (canvas.current = share.current = element)}
      role="img"
      aria-label="Pendulums and their trails. Drag to set the starting pose, or use the angle settings."
      style={settings ? { cursor: "grab", touchAction: "pan-y pinch-zoom" } : undefined}
      onPointerDown={press}
      onPointerMove={move}
      // The browser cancels a touch that turns out to be a scroll.
      onPointerCancel={() => (model.posing.value = null)}
      onLostPointerCapture={release}
    />
  );
}

/** The pivot and each mass, at these angles from upright. */
function pose(angles: number[], lengths: number[]): Point[] {
  const points: Point[] = [[0, 0]];
  angles.forEach((angle, i) => {
    const [x, y] = points[i];
    points.push([
      x + lengths[i] * Math.sin(angle * DEGREE),
      y + lengths[i] * Math.cos(angle * DEGREE),
    ]);
  });
  return points;
}

/** Turns the links up to `link` so that its end comes to `target`, or as near as it can. */
function reachFor(angles: number[], lengths: number[], link: number, [x, y]: Point): number[] {
  const result = [...angles];
  for (let round = 0; round < 12; round++) {
    for (let i = link; i >= 0; i--) {
      const points = pose(result, lengths);
      const [[baseX, baseY], [ownX, ownY], [endX, endY]] = [
        points[i],
        points[i + 1],
        points[link + 1],
      ];
      result[i] = Math.atan2(x - (endX - ownX) - baseX, y - (endY - ownY) - baseY) / DEGREE;
    }
  }
  return result;
}
