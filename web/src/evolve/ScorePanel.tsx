/** Lets a visitor write the score. Only what is typed here is run: no link or file holds code. */
import { effect, signal, useSignal } from "@preact/signals";
import { ask, ready, type Refusal, restartEngine } from "../engine/client";
import { withStorage } from "../theme";
import { setting, values } from "./choices";
import { evolve, ownScore } from "./model";

const KEY = "upswing-score";
const PATIENCE_MILLISECONDS = 1000;
const EXAMPLE = `import numpy as np

def score(now):
    # now.height is the tip's, from -1 to 1. now.rates has each link's, in rad/s.
    # now.x is the cart's place, now.rail its limit, and now.change that of the action.
    spin = sum(rate**2 for rate in now.rates)
    peak = 1 / (1 + 9 * (1 - now.height) + 0.5 * spin)
    return 0.35 + (0.035 * now.height + peak) / (1 + (now.x / now.rail) ** 2)
`;

const code = signal(EXAMPLE);
withStorage((storage) => (code.value = storage.getItem(KEY) ?? EXAMPLE));
effect(() => {
  const text = code.value;
  withStorage((storage) =>
    text === EXAMPLE ? storage.removeItem(KEY) : storage.setItem(KEY, text),
  );
});

export function ScorePanel() {
  const error = useSignal("");
  const stuck = useSignal(false);
  if (setting("sensors") === undefined) return null; // only a pendulum on a cart has these moments

  const apply = async () => {
    const source = code.value;
    const timer = setTimeout(() => (stuck.value = true), PATIENCE_MILLISECONDS);
    try {
      const digest = await ask("files.score", source);
      await ask("evolve.check", { ...values.value, own_score: digest });
      [error.value, ownScore.value] = ["", source];
      scrollTo({ top: 0 });
      void evolve();
    } catch (refusal) {
      error.value = (refusal as Refusal).message;
    }
    clearTimeout(timer);
    stuck.value = false;
  };
  const stop = () => {
    [stuck.value, error.value] = [false, "Stopped. Does it have a loop that never ends?"];
    restartEngine();
  };
  return (
    <details class="panel own-score">
      <summary>Write your own score{ownScore.value !== null && " (in use)"}</summary>
      <p>
        What one step earns, for all pendulums at once: use arithmetic, <code>np.sqrt</code>,{" "}
        <code>np.abs</code> and <code>np.where</code>, but no <code>if</code>. It runs in this tab.
      </p>
      <textarea
        aria-label="Score function"
        rows={10}
        spellcheck={false}
        value={code.value}
        onInput={(event) => (code.value = event.currentTarget.value)}
      />
      {error.value && (
        <p class="notice problem" role="alert">
          {error.value}
        </p>
      )}
      <div class="controls">
        <button disabled={!ready.value || stuck.value} onClick={() => void apply()}>
          Train on this score
        </button>
        {stuck.value && <button onClick={stop}>Stop my code</button>}
        {ownScore.value !== null && (
          <button class="quiet" onClick={() => (ownScore.value = null)}>
            Use the usual score
          </button>
        )}
      </div>
    </details>
  );
}
