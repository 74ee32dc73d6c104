/** The Chaos page's state: what Python made of the address, and the crowd that is moving. */
import { signal } from "@preact/signals";
import { ask } from "../engine/client";
import type { ChaosMeasures, ChaosSetup } from "../engine/replies";
import type { Values } from "../route";
import { prefersStillness } from "../theme";
import { Crowd } from "./crowd";
import { Motion } from "./motion";
import { Picture } from "./picture";

const MEASURE_MILLISECONDS = 250;
const UP_POINTS = 240;

export class ChaosModel {
  readonly setup = signal<ChaosSetup | null>(null);
  readonly moving = signal(!prefersStillness());
  readonly measures = signal<ChaosMeasures | null>(null);
  /** The clock and the swarm's count, a few times a second. */
  readonly status = signal({ seconds: 0, pace: 1, up: 0 });
  /** Columns: seconds, and the share of a swarm that was up. */
  readonly upHistory = signal<number[][]>([[], []]);
  /** The angles, in degrees, of a starting pose that is being dragged. */
  readonly posing = signal<number[] | null>(null);
  readonly picture = new Picture();
  /** The crowd on screen, with the setup that it was started from. */
  running: { motion: Motion; setup: ChaosSetup } | null = null;
  private readonly crowd = new Crowd();
  private starts = 0;
  private stopped = false;

  async configure(values: Values, first: boolean): Promise<void> {
    const setup = await ask("chaos.configure", values);
    const before = this.setup.value;
    this.setup.value = setup;
    if (first || setup.motion !== before?.motion) return this.restart();
    if (this.running) this.running.setup = setup;
    if (setup.settings.control !== before.settings.control && setup.rail) await this.crowd.switch();
  }

  async restart(): Promise<void> {
    const mine = ++this.starts;
    const { shown, rate } = this.setup.value!;
    this.running?.motion.end();
    this.running = null;
    const { first, advance } = await this.crowd.start(shown);
    if (this.stopped) this.crowd.stop();
    if (mine !== this.starts) return;
    this.picture.clear();
    this.posing.value = this.measures.value = null;
    this.upHistory.value = [[], []];
    this.running = { motion: new Motion(first, rate, advance), setup: this.setup.value! };
    void this.watch(mine, this.running.motion);
  }

  stop(): void {
    this.starts++;
    this.stopped = true;
    this.running?.motion.end();
    this.running = null;
    this.crowd.stop();
  }

  private async watch(mine: number, motion: Motion): Promise<void> {
    for (let measured = -1; mine === this.starts;) {
      const { seconds, pace } = motion;
      const { repeat } = this.setup.value!.settings;
      if (repeat && seconds >= repeat) return this.restart();
      if (seconds > measured) {
        this.status.value = { seconds, pace, up: this.picture.up };
        const measures = await ask("chaos.measure", seconds);
        if (mine !== this.starts) return;
        this.measures.value = measures;
        if (!measures && seconds) this.recordUp(seconds);
        measured = seconds;
      }
      await new Promise((resolve) => setTimeout(resolve, MEASURE_MILLISECONDS));
    }
  }

  private recordUp(seconds: number): void {
    const point = [seconds, this.picture.up / this.setup.value!.settings.count];
    this.upHistory.value = this.upHistory.value.map((column, i) => [
      ...column.slice(-UP_POINTS),
      point[i],
    ]);
  }
}
