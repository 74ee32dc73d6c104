/** The main canvas, where a pointer or the arrow keys can take hold of the lead. */
import { useSignal } from "@preact/signals";
import type { TargetedKeyboardEvent, TargetedPointerEvent } from "preact";
import { useRef } from "preact/hooks";
import { colours } from "../theme";
import { useCanvas } from "../widgets/useCanvas";
import { drawStage } from "./draw";
import { type Player, reach } from "./player";
import "./stage.css";
import { grab, joints, View } from "./view";

const GRAB_PIXELS = 36;
const KNOCK_MILLISECONDS = 450;

/** Takes the tip and pulls it sideways and down for a moment. `side` is -1 or 1. */
export function knock(player: Player, side: number): void {
  const scene = player.scene.peek();
  if (!player.frame) return;
  const [x, y] = joints(scene, player.frame).at(-1)!;
  const far = reach(scene);
  const hand = { link: scene.lengths.length - 1, along: 1, x: x + side * far, y: y - far / 2 };
  player.hand = hand;
  player.moving.value = true;
  setTimeout(() => player.hand === hand && (player.hand = null), KNOCK_MILLISECONDS);
}

export function Stage({ player, live }: { player: Player; live: boolean }) {
  const view = useRef<View | null>(null);
  const upFor = useSignal("");

  const canvas = useCanvas(
    (pen, width, height, seconds) => {
      player.advance(seconds);
      const scene = player.scene.peek();
      view.current = new View(scene, width, height);
      drawStage(pen, view.current, player, colours.peek());
      const up = player.stepsUp * scene.dt;
      pen.canvas.dataset.simSeconds = (player.step * scene.dt).toFixed(3);
      pen.canvas.dataset.upSeconds = up.toFixed(3);
      upFor.value = up < 1 ? "" : `Up for ${Math.floor(up)} s`;
    },
    { alpha: false },
  );

  const pointAt = (event: { clientX: number; clientY: number }) => {
    const box = canvas.current!.getBoundingClientRect();
    return view.current!.metres(event.clientX - box.left, event.clientY - box.top);
  };
  const holdAt = (event: { clientX: number; clientY: number }) =>
    live && player.frame && view.current
      ? grab(
          joints(player.scene.peek(), player.frame),
          pointAt(event),
          GRAB_PIXELS / view.current.scale,
        )
      : null;

  const press = (event: TargetedPointerEvent<HTMLCanvasElement>) => {
    player.hand = holdAt(event);
    if (!player.hand) return;
    player.moving.value = true;
    event.currentTarget.setPointerCapture(event.pointerId);
  };
  const move = (event: TargetedPointerEvent<HTMLCanvasElement>) => {
    const target = event.currentTarget;
    const held = target.hasPointerCapture(event.pointerId) && player.hand;
    if (held) {
      const [x, y] = pointAt(event);
      player.hand = { ...held, x, y };
    }
    target.style.cursor = held ? "grabbing" : holdAt(event) ? "grab" : "";
  };
  const key = (event: TargetedKeyboardEvent<HTMLCanvasElement>) => {
    const side = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!side || !live) return;
    event.preventDefault();
    knock(player, side);
  };

  return (
    <>
      <canvas
        ref={canvas}
        tabIndex={0}
        role="img"
        aria-label="A pendulum on a cart. Drag a link, or press the left or right arrow, to knock it over."
        onPointerDown={press}
        onPointerMove={move}
        onLostPointerCapture={() => (player.hand = null)}
        // A touch on the pendulum drags it; a touch anywhere else scrolls the page.
        onTouchStart={(event) => holdAt(event.touches[0]) && event.preventDefault()}
        onKeyDown={key}
      />
      <p class="up-for">{upFor}</p>
      <div class="stage-tools">
        <button class="quiet" onClick={() => (player.moving.value = !player.moving.value)}>
          {player.moving.value ? "Freeze" : "Play"}
        </button>
        <button
          disabled={!live}
          onClick={() => knock(player, (player.frame?.[0] ?? 0) > 0 ? -1 : 1)}
        >
          Knock it over
        </button>
      </div>
    </>
  );
}
