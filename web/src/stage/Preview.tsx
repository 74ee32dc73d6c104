/** A recording, played round and round. */
import type { ReadonlySignal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import type { Recording } from "../engine/replies";
import { colours } from "../theme";
import { useCanvas } from "../widgets/useCanvas";
import { drawStage } from "./draw";
import { looped, Player } from "./player";
import { viewOf } from "./view";

type Props = Recording & { title: string; moving: ReadonlySignal<boolean> };

export function Preview({ scene, frames, title, moving }: Props) {
  const player = useMemo(() => {
    const made = new Player(scene);
    made.moving.value = true;
    made.show(scene, looped(scene, frames));
    return made;
  }, [frames]);
  const canvas = useCanvas((pen, width, height, seconds) => {
    player.advance(moving.peek() ? seconds : 0);
    drawStage(pen, [viewOf(scene, [0, 0, width, height], 0.3)], player, colours.peek());
  });
  return <canvas ref={canvas} role="img" aria-label={`${title}, at work`} />;
}
