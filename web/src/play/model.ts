/** The Play page's state. */
import { signal } from "@preact/signals";
import { ask } from "../engine/client";
import { gallery } from "../engine/prebuilt";
import type { PlaySetup } from "../engine/replies";
import { route, type Values } from "../route";
import { Player } from "../stage/player";
import { prefersStillness } from "../theme";
import { download } from "../widgets/download";
import { Steering } from "./steering";

/** The first to stay up this long wins a race. */
export const WINNING_SECONDS = 3;

export class PlayModel {
  readonly setup = signal<PlaySetup | null>(null);
  readonly player = new Player(gallery[1].scene);
  readonly steering = new Steering(() => this.go());
  /** A race waits for the visitor's first move. */
  readonly waiting = signal(false);
  /** The simulated second at which each pendulum had first stayed up long enough. */
  readonly finishes = signal<(number | null)[]>([null, null]);

  constructor() {
    this.player.onStep = () => this.note();
  }

  async configure(values: Values, restart: boolean): Promise<void> {
    const { player } = this;
    const before = this.setup.value?.settings;
    // Frames of another shape must not reach the player before their scene does.
    const recast =
      restart || ["champion", "mode"].some((name) => values[name] !== this.values[name]);
    this.values = values;
    if (recast) player.detach();
    const setup = await ask("play.configure", values, recast);
    this.setup.value = setup;
    player.speed = setup.settings.time_scale;
    if (!recast) return void (player.scene.value = setup.scene);
    this.finishes.value = [null, null];
    this.waiting.value = setup.settings.mode === "race";
    player.moving.value = !this.waiting.value && (before !== undefined || !prefersStillness());
    player.show(setup.scene, (steps) => ask("play.play", steps, player.hand, this.wish));
  }

  restart(): Promise<void> {
    return this.configure(route.value.values, true);
  }

  async download(): Promise<void> {
    download("trajectory.csv", await ask("play.trajectory"));
  }

  private values: Values = {};

  private get wish() {
    return this.setup.peek()?.settings.mode === "champion" ? null : this.steering.wish;
  }

  private go(): void {
    this.waiting.value = false;
    this.player.moving.value = true;
  }

  private note(): void {
    const { step, tracks, scene } = this.player;
    const { dt } = scene.peek();
    const finishes = this.finishes.peek();
    const lane = tracks.findIndex(
      (track, i) => finishes[i] === null && track.up * dt >= WINNING_SECONDS,
    );
    if (lane >= 0) this.finishes.value = finishes.with(lane, step * dt);
  }
}
