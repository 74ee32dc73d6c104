import { signal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { ask, ready } from "../engine/client";
import { EngineStatus } from "../engine/EngineStatus";
import { catalogue, gallery } from "../engine/prebuilt";
import type { Card, Figure } from "../engine/replies";
import { address } from "../route";
import { drawStage } from "../stage/draw";
import { looped, Player } from "../stage/player";
import { Freeze } from "../stage/Stage";
import { viewOf } from "../stage/view";
import { colours, prefersStillness } from "../theme";
import { useCanvas } from "../widgets/useCanvas";
import "./gallery.css";

const results = signal<Record<string, Figure[]>>({});
const moving = signal(!prefersStillness());

export function GalleryPage() {
  useEffect(() => {
    let wanted = ready.value;
    void (async () => {
      for (const { name } of gallery) {
        if (!wanted || results.value[name]) continue;
        const figures = await ask("gallery.measure", name);
        results.value = { ...results.value, [name]: figures };
      }
    })();
    return () => (wanted = false);
  }, [ready.value]);

  return (
    <main class="gallery">
      <header>
        <div class="intro">
          <h1>Champions</h1>
          <p>
            Each was made from nothing by the command on its card. Their results are measured in
            your browser, on their tasks' test starts.
          </p>
        </div>
        <Freeze moving={moving} />
      </header>
      <EngineStatus />
      <div class="cards">
        {gallery.map((card) => (
          <ChampionCard key={card.name} {...card} />
        ))}
      </div>
    </main>
  );
}

function ChampionCard({ name, title, story, command, learner, scene, frames }: Card) {
  const player = useMemo(() => {
    const made = new Player(scene);
    made.moving.value = true;
    made.show(scene, looped(scene, frames));
    return made;
  }, []);
  const canvas = useCanvas((pen, width, height, seconds) => {
    player.advance(moving.peek() ? seconds : 0);
    drawStage(pen, [viewOf(scene, [0, 0, width, height], 0.3)], player, colours.peek());
  });
  return (
    <article class="panel card">
      <canvas ref={canvas} role="img" aria-label={`${title}, at work`} />
      <h2>{title}</h2>
      <p>{story}</p>
      <dl class="totals">
        {catalogue.tasks[scene.task].results.slice(0, 3).map((label, i) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{results.value[name]?.[i].value ?? "…"}</dd>
          </div>
        ))}
      </dl>
      <code>
        {command.split(/(?= --)/).map((part) => (
          <span key={part}>{part}</span>
        ))}
      </code>
      <div class="controls">
        <a class="button" href={address("play", { mode: "champion", champion: name })}>
          Open in Play
        </a>
        {learner && (
          <a class="button" href={address("evolve", { task: scene.task, learner, from: name })}>
            Evolve further
          </a>
        )}
      </div>
    </article>
  );
}
