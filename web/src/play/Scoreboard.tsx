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
  if (form === "street") {
    const hold = touch ? "Hold a side of the picture" : "Hold ← or →";
    const title = { drive: "You have the webs", race: "You, and then the champion" }[settings.mode];
    return title
      ? [title, `${hold} to fire that arm's web. Let go to fly.`]
      : ["The champion has the webs", ""];
  }
  if (form === "poles" && settings.mode === "race") return ["Outlast the champion", how];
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
  return [
    `First to stay up for ${WINNING_SECONDS} s`,
    model.waiting.value ? `Your first move starts it. ${how}` : how,
  ];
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
    ? { Time: step.value, "You, up": own.totalUp, "Champion, up": rival.totalUp }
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
