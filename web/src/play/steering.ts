/** Turns a pointer or the arrow keys into a wish for the cart. Python works out how to follow it. */
import type { CanvasHTMLAttributes } from "preact";
import type { Wish } from "../engine/replies";
import { disc, line, type Pen } from "../stage/pen";
import type { Pointing, View } from "../stage/view";

const SPEED = { usual: 3, fine: 0.8 };
const KEYS: Record<string, number> = { ArrowLeft: -1, KeyA: -1, ArrowRight: 1, KeyD: 1 };

export class Steering {
  private place: number | null = null;
  private readonly down = new Set<string>();
  private fine = false;

  constructor(private readonly onInput: () => void) {}

  get wish(): Wish {
    const side = Math.sign([...this.down].reduce((sum, code) => sum + KEYS[code], 0));
    return {
      speed: side * (this.fine ? SPEED.fine : SPEED.usual),
      place: side ? null : this.place,
    };
  }

  /** Takes the keys wherever the focus is, except in a control that needs them. */
  listen(signal: AbortSignal): void {
    // A slider or menu that was clicked does not need the arrows; one reached by Tab does.
    let clicked = false;
    addEventListener("pointerdown", () => (clicked = true), { signal });
    const onKey = (event: KeyboardEvent) => {
      this.fine = event.shiftKey;
      if (event.type === "keyup") return void this.down.delete(event.code);
      if (event.key === "Tab") clicked = false;
      const needy = clicked ? "input:not([type=range])" : "input, select";
      const inControl = event.target instanceof Element && event.target.matches(needy);
      if (!(event.code in KEYS) || inControl || event.altKey || event.ctrlKey || event.metaKey)
        return;
      event.preventDefault();
      this.down.add(event.code);
      this.onInput();
    };
    addEventListener("keydown", onKey, { signal });
    addEventListener("keyup", onKey, { signal });
    addEventListener("blur", () => this.down.clear(), { signal });
  }

  handlers(point: Pointing): CanvasHTMLAttributes<HTMLCanvasElement> {
    return {
      "aria-label": "Drag, or hold the left or right arrow, to drive it.",
      style: { cursor: "ew-resize", touchAction: "pan-y" },
      onPointerDown: (event) => {
        event.currentTarget.setPointerCapture(event.pointerId);
        [this.place] = point(event).at;
        this.onInput();
      },
      onPointerMove: (event) => {
        if (this.place !== null) [this.place] = point(event).at;
      },
      onLostPointerCapture: () => (this.place = null),
    };
  }

  /** Shows the wish at once, ahead of a cart that takes time to follow it. */
  draw(pen: Pen, view: View, cart: number, colour: string): void {
    const { speed, place } = this.wish;
    if (!speed && place === null) return;
    const end = place ?? cart + speed / 5;
    const y = -22 / view.scale;
    pen.strokeStyle = pen.fillStyle = colour;
    line(
      pen,
      view,
      [
        [cart, y],
        [end, y],
      ],
      2,
    );
    disc(pen, view, [end, y], 5);
  }
}
