import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { ask, ready } from "../engine/client";
import { EngineStatus } from "../engine/EngineStatus";
import { catalogue, gallery } from "../engine/prebuilt";
import type { Card, Figure } from "../engine/replies";
import { address } from "../route";
import { Preview } from "../stage/Preview";
import { Freeze } from "../stage/Stage";
import { prefersStillness } from "../theme";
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
  return (
    <article class="panel card">
      <Preview scene={scene} frames={frames} title={title} moving={moving} />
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
