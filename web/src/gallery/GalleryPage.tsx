import { signal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { ask, ready } from "../engine/client";
import { EngineStatus } from "../engine/EngineStatus";
import { gallery } from "../engine/prebuilt";
import type { Card, Figure } from "../engine/replies";
import { address } from "../route";
import { drawStage } from "../stage/draw";
import { looped, Player, reach } from "../stage/player";
import { Freeze } from "../stage/Stage";
import { View } from "../stage/view";
import { colours, prefersStillness } from "../theme";
import { useCanvas } from "../widgets/useCanvas";
import "./gallery.css";

const results = signal<Record<string, Figure[]>>({});
const moving = signal(!prefersStillness());
const LABELS = ["From hanging", "Recovery", "Swing-up"];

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
            Each was evolved from random weights by the command on its card. Their results are
            measured in your browser, on 2,000 starts that none of them has trained on.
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

function ChampionCard({ name, title, story, command, scene, frames }: Card) {
  const player = useMemo(() => {
    const made = new Player(scene);
    made.moving.value = true;
    made.show(scene, looped(scene, frames));
    return made;
  }, []);
  const canvas = useCanvas((pen, width, height, seconds) => {
    player.advance(moving.peek() ? seconds : 0);
    const view = new View(
      [0, 0, width, height],
      scene.rail + 0.3 * reach(scene),
      1.15 * reach(scene),
    );
    drawStage(pen, [view], player, colours.peek());
  });
  return (
    <article class="panel card">
      <canvas ref={canvas} role="img" aria-label={`${title}, swinging up`} />
      <h2>{title}</h2>
      <p>{story}</p>
      <dl class="totals">
        {LABELS.map((label, i) => (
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
        <a class="button" href={address("evolve", { task: scene.task, from: name })}>
          Evolve further
        </a>
      </div>
    </article>
  );
}
