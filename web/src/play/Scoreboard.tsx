/** Says what to do, and keeps the time that each pendulum has been up. */
import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { type PlayModel, WINNING_SECONDS } from "./model";

export function Caption({ model }: { model: PlayModel }) {
  const [title, detail] = words(model);
  return (
    <div class="caption">
      <strong role="status">{title}</strong>
      <span>{detail}</span>
    </div>
  );
}

function words(model: PlayModel): [string, string] {
  const settings = model.setup.value?.settings;
  const touch = matchMedia("(pointer: coarse)").matches;
  const how = touch ? "Drag sideways." : "Drag, or hold ← and →. Shift is gentler.";
  const part = model.player.scene.value.rail ? "cart" : "motor";
  if (!settings) return ["", ""];
  const { form } = model.player.scene.value;
  const hold = `Hold ${touch ? "a side of the picture" : "← or →"} to fire that web. Let go to fly.`;
  const start = model.waiting.value ? "Your first move starts it. " : "";
  if (form !== "chain" && settings.mode === "race") {
    // Neither can get up, so each begins again after a fall, and the longest spell counts.
    return ["Outlast the champion", start + (form === "street" ? hold : how)];
  }
  if (form === "street") {
    return settings.mode === "drive"
      ? ["You have the webs", hold]
      : ["The champion has the webs", ""];
  }
  if (settings.mode === "drive") return [`You have the ${part}`, how];
  if (settings.mode === "champion") {
    const title =
      settings.controller === "on" ? `The champion has the ${part}` : "The controller is off";
    return [title, "Grab a link and throw it, or change its world."];
  }
  const [you, champion] = model.finishes.value;
  const at = (seconds: number) => `${seconds.toFixed(1)} s`;
  if (you !== null && (champion === null || you < champion)) return [`You won, in ${at(you)}`, ""];
  if (champion !== null) {
    return [
      `The champion won, in ${at(champion)}`,
      you === null ? "Can you do it at all?" : `You took ${at(you)}.`,
    ];
  }
  return [`First to stay up for ${WINNING_SECONDS} s`, start + how];
}

export function Timers({ model }: { model: PlayModel }) {
  const step = useSignal(0);
  useEffect(() => {
    const timer = setInterval(() => (step.value = model.player.step), 100);
    return () => clearInterval(timer);
  }, []);
  const { tracks, scene } = model.player;
  const [own, rival] = tracks;
  const racing = model.setup.value?.settings.mode === "race";
  const steps: Record<string, number> = racing
    ? scene.value.form === "chain"
      ? { Time: step.value, "You, up": own.totalUp, "Champion, up": rival.totalUp }
      : { Time: step.value, "Your longest": own.longestUp, "Champion's": rival.longestUp }
    : { Time: step.value, "Up now": own.up, Longest: own.longestUp, "Up in all": own.totalUp };
  return (
    <dl class="panel totals">
      {Object.entries(steps).map(([label, value]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{(value * scene.value.dt).toFixed(1)} s</dd>
        </div>
      ))}
    </dl>
  );
}
