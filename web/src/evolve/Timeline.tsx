/** The slider that replays earlier generations' bests. Its far end is the champion. */
import { count } from "../format";
import { player, replay, replaying, report } from "./model";

export function Timeline() {
  const kept = report.value?.kept ?? [];
  const chosen = replaying.value;
  const index = chosen === null ? kept.length : kept.findLastIndex((each) => each <= chosen);
  const shown =
    chosen === null ? "champion" : `generation ${count(player.scene.value.generation ?? chosen)}`;
  return (
    <div class="timeline">
      <label for="timeline">Replay</label>
      <input
        id="timeline"
        type="range"
        min={0}
        max={kept.length || 1}
        value={kept.length ? index : 1}
        disabled={kept.length === 0}
        aria-valuetext={shown}
        onInput={(event) => void replay(kept[event.currentTarget.valueAsNumber] ?? null)}
      />
      <span>{shown}</span>
    </div>
  );
}
