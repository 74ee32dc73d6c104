/** Lets a pointer or the arrow keys take hold of the lead. */
import type { CanvasHTMLAttributes } from "preact";
import { type Player, reach } from "./player";
import { grab, links, type Pointing } from "./view";

const GRAB_PIXELS = 36;
const KNOCK_MILLISECONDS = 450;

/**
 * Takes the tip and pulls it down and sideways for a moment: by default, toward the centre. A pole
 * could never get up again, so it is only nudged.
 */
export function knock(player: Player, side?: number): void {
  const scene = player.scene.peek();
  if (!player.frame || !scene.lengths.length) return;
  const gentle = scene.form === "poles";
  const link = gentle ? 0 : scene.lengths.length - 1;
  const [, [x, y]] = links(scene, player.frame)[link];
  const far = reach(scene) * (gentle ? 0.04 : 1);
  side ??= x > 0 ? -1 : 1;
  const hand = { link, along: 1, x: x + side * far, y: y - far / 2 };
  player.hand = hand;
  player.moving.value = true;
  const milliseconds = (KNOCK_MILLISECONDS * (gentle ? 0.3 : 1)) / player.speed;
  setTimeout(() => player.hand === hand && (player.hand = null), milliseconds);
}

export function handHandlers(
  player: Player,
  point: Pointing,
): CanvasHTMLAttributes<HTMLCanvasElement> {
  if (!player.scene.value.lengths.length) return {};
  const holdAt = (event: { clientX: number; clientY: number }) => {
    const { at, scale } = point(event);
    const { frame, scene } = player;
    return frame ? grab(links(scene.peek(), frame), at, GRAB_PIXELS / scale) : null;
  };
  return {
    "aria-label": "A pendulum. Drag a link, or press the left or right arrow, to knock it over.",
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
