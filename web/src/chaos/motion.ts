/** Keeps a crowd's simulated clock in step with the real one, or as near as the machine can. */
import { failEngine } from "../engine/client";
import type { Advance } from "./crowd";

/** The most real time that one frame may stand for, and that the workers may spend on it. */
const LONGEST = 0.05;
/** How far behind the clock may fall and still catch up. Beyond that, it has slowed. */
const SLACK = 0.2;

/** The stretch of motion to draw: from share `a` to share `b` of the way between two frames. */
export interface Stretch {
  from: Float32Array;
  to: Float32Array;
  a: number;
  b: number;
  seconds: number;
}

export class Motion {
  /** The share of the asked-for speed that the clock kept lately. */
  pace = 1;
  private from: Float32Array;
  private to: Float32Array;
  private readonly spare: Float32Array[];
  /** Frames that have come and wait their turn, each so many steps after the one before. */
  private readonly waiting: { frame: Float32Array; steps: number }[] = [];
  private busy = false;
  /** Steps up to `from`, and between it and `to`. */
  private past = 0;
  private span = 0;
  /** When the last tick was, and the steps that it asked for in a real second. */
  private ticked = { at: 0, perSecond: 0 };
  private shown = 1;
  /** Steps that real time has paid for and the screen has not yet shown. */
  private due = 0;
  private secondsPerStep = LONGEST;
  private lately = { wanted: 0, lost: 0, seconds: 0 };

  constructor(
    first: Float32Array,
    private readonly rate: number,
    private readonly advance: Advance,
  ) {
    [this.from, this.to, this.spare] = [first, first.slice(), [first.slice(), first.slice()]];
  }

  /** The simulated time on screen. */
  get seconds(): number {
    return (this.past + this.shown * this.span) / this.rate;
  }

  /** Where things stand, for drawing again without moving. */
  get still(): Stretch {
    return { from: this.from, to: this.to, a: this.shown, b: this.shown, seconds: 0 };
  }

  /** Moves on by a frame of real time. Null means that there is nothing new to draw yet. */
  tick(seconds: number, timeScale: number): Stretch | null {
    const perSecond = this.rate * timeScale;
    // A long gap is a hidden tab, which is not time to make up for.
    if (seconds > 1) seconds = 0;
    const steps = seconds * perSecond;
    const lost = Math.max(this.due + steps - Math.max(SLACK * perSecond, 2), 0);
    this.due += steps - lost;
    this.keepPace(steps, lost, seconds);

    const next = this.shown === 1 && this.due > 0 && this.waiting.shift();
    if (next) {
      this.spare.push(this.from);
      [this.from, this.to] = [this.to, next.frame];
      [this.past, this.span, this.shown] = [this.past + this.span, next.steps, 0];
    }
    const a = this.shown;
    if (a < 1) {
      // In slow motion one step lasts several frames.
      this.shown = steps < 0.6 ? Math.min(a + Math.max(this.due, 0) / this.span, 1) : 1;
      this.due -= (this.shown - a) * this.span;
    }
    this.ticked = { at: performance.now(), perSecond };
    void this.work();
    if (this.shown === a) return null;
    return { ...this.still, a, seconds: ((this.shown - a) * this.span) / this.rate };
  }

  /** Asks for what the next frame will need; and, if that took so long, for the one after. */
  private async work(): Promise<void> {
    while (!this.busy && this.spare.length) {
      const began = performance.now();
      const { at, perSecond } = this.ticked;
      const inHand = this.waiting.reduce((sum, { steps }) => sum + steps, 0);
      const needed = this.due + ((began - at) / 1000 + 1 / 60) * perSecond - inHand;
      if (inHand && needed < perSecond / 60) return;
      const most = LONGEST * Math.min(perSecond, 1 / this.secondsPerStep);
      const steps = Math.max(1, Math.round(Math.min(needed, most)));
      const frame = this.spare.pop()!;
      this.busy = true;
      await this.advance(steps, frame).catch(failEngine);
      this.busy = false;
      this.waiting.push({ frame, steps });
      // A reply's fixed costs count too, so this errs high and the next request may safely grow.
      const measured = (performance.now() - began) / 1000 / steps;
      this.secondsPerStep = Math.min(measured, 2 * this.secondsPerStep);
    }
  }

  /** Asks for nothing more, since the workers are about to hold another crowd. */
  end(): void {
    this.spare.length = 0;
  }

  private keepPace(steps: number, lost: number, seconds: number): void {
    const { lately } = this;
    lately.wanted += steps;
    lately.lost += lost;
    lately.seconds += seconds;
    if (lately.seconds < 1) return;
    this.pace = 1 - lately.lost / lately.wanted;
    this.lately = { wanted: 0, lost: 0, seconds: 0 };
  }
}
