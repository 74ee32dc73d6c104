/** Lets a pointer or the arrow keys take hold of the lead. */
import type { CanvasHTMLAttributes } from "preact";
import { type Player, reach } from "./player";
import { grab, joints, type Pointing } from "./view";

const GRAB_PIXELS = 36;
const KNOCK_MILLISECONDS = 450;

/** Takes the tip and pulls it down and sideways for a moment: by default, toward the centre. */
export function knock(player: Player, side?: number): void {
  const scene = player.scene.peek();
  if (!player.frame) return;
  const [x, y] = joints(scene, player.frame).at(-1)!;
  const far = reach(scene);
  side ??= x > 0 ? -1 : 1;
  const hand = { link: scene.lengths.length - 1, along: 1, x: x + side * far, y: y - far / 2 };
  player.hand = hand;
  player.moving.value = true;
  setTimeout(() => player.hand === hand && (player.hand = null), KNOCK_MILLISECONDS / player.speed);
}

export function handHandlers(
  player: Player,
  point: Pointing,
): CanvasHTMLAttributes<HTMLCanvasElement> {
  const holdAt = (event: { clientX: number; clientY: number }) => {
    const { at, scale } = point(event);
    const { frame, scene } = player;
    return frame ? grab(joints(scene.peek(), frame), at, GRAB_PIXELS / scale) : null;
  };
  return {
    "aria-label":
      "A pendulum on a cart. Drag a link, or press the left or right arrow, to knock it over.",
    onPointerDown(event) {
      player.hand = holdAt(event);
      if (!player.hand) return;
      player.moving.value = true;
      event.currentTarget.setPointerCapture(event.pointerId);
    },
    onPointerMove(event) {
      const canvas = event.currentTarget;
      const held = canvas.hasPointerCapture(event.pointerId) && player.hand;
      if (held) {
        const [x, y] = point(event).at;
        player.hand = { ...held, x, y };
      }
      canvas.style.cursor = held ? "grabbing" : holdAt(event) ? "grab" : "";
    },
    onLostPointerCapture: () => (player.hand = null),
    // A touch on the pendulum drags it; a touch anywhere else scrolls the page.
    onTouchStart: (event) => holdAt(event.touches[0]) && event.preventDefault(),
    onKeyDown(event) {
      const side = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (!side) return;
      event.preventDefault();
      knock(player, side);
    },
  };
}
