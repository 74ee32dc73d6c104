/** The main canvas of the pages that show a cart. */
import { useSignal } from "@preact/signals";
import type { CanvasHTMLAttributes } from "preact";
import { useRef } from "preact/hooks";
import { ready } from "../engine/client";
import { knock } from "./hand";
import { colours } from "../theme";
import { useCanvas } from "../widgets/useCanvas";
import { drawStage } from "./draw";
import type { Pen } from "./pen";
import type { Player } from "./player";
import { type Pointing, pointing, subject, View, viewOf } from "./view";

interface Props {
  player: Player;
  /** What the pointer and the keys do, if anything yet. */
  handlers?: (point: Pointing) => CanvasHTMLAttributes<HTMLCanvasElement>;
  /** Names for two pendulums shown apart. Without them, all but the first are ghosts. */
  rivals?: [string, string];
  /** Draws over the first pendulum. */
  overlay?: (pen: Pen, view: View) => void;
}

export function Stage({ player, handlers, rivals, overlay }: Props) {
  const first = useRef(new View([0, 0, 1, 1], 1, 1));
  const upFor = useSignal("");

  const canvas = useCanvas(
    (pen, width, height, seconds) => {
      player.advance(seconds);
      const scene = player.scene.peek();
      const views = panes(width, height, rivals ? 2 : 1).map((box) => viewOf(scene, box, 0.4));
      first.current = views[0];
      drawStage(pen, views, player, colours.peek(), rivals);
      overlay?.(pen, views[0]);
      const up = player.tracks[0].up * scene.dt;
      pen.canvas.dataset.simSeconds = (player.step * scene.dt).toFixed(3);
      pen.canvas.dataset.upSeconds = up.toFixed(3);
      upFor.value = up < 1 || rivals || scene.form === "street" ? "" : `Up for ${Math.floor(up)} s`;
    },
    { alpha: false },
  );

  return (
    <>
      <canvas
        ref={canvas}
        tabIndex={0}
        role="img"
        aria-label={subject(player.scene.value)}
        {...handlers?.(pointing(canvas, first))}
      />
      <p class="up-for">{upFor}</p>
    </>
  );
}

/** Stops and starts the picture. */
export function Freeze({ moving }: { moving: Player["moving"] }) {
  return (
    <button class="quiet" onClick={() => (moving.value = !moving.value)}>
      {moving.value ? "Freeze" : "Move"}
    </button>
  );
}

/** Disturbs the lead, if it has links to take hold of. */
export function Knock({ player }: { player: Player }) {
  const { form } = player.scene.value;
  return form === "street" ? null : (
    <button disabled={!ready.value} onClick={() => knock(player)}>
      {form === "poles" ? "Nudge it" : "Knock it over"}
    </button>
  );
}

/** Side by side on a wide canvas, and one above the other on a tall one. */
function panes(width: number, height: number, count: number): View["box"][] {
  return Array.from({ length: count }, (_, i) =>
    width > 1.25 * height
      ? [(i * width) / count, 0, width / count, height]
      : [0, (i * height) / count, width, height / count],
  );
}
