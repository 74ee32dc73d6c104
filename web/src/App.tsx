import { useEffect } from "preact/hooks";
import { ChaosPage } from "./chaos/ChaosPage";
import { ComparePage } from "./compare/ComparePage";
import { EvolvePage } from "./evolve/EvolvePage";
import { state as racing } from "./compare/model";
import { UpdateNotice } from "./offline";
import { problem, state } from "./evolve/model";
import { GalleryPage } from "./gallery/GalleryPage";
import { PlayPage } from "./play/PlayPage";
import { route } from "./route";
import icon from "./styles/icon.svg";
import { theme, toggleTheme } from "./theme";

const PAGES = [
  { name: "evolve", title: "Evolve", Page: EvolvePage },
  { name: "chaos", title: "Chaos", Page: ChaosPage },
  { name: "play", title: "Play", Page: PlayPage },
  { name: "compare", title: "Compare", Page: ComparePage },
  { name: "gallery", title: "Gallery", Page: GalleryPage },
];

/** Where each page was left, so that coming back finds it as it was. */
const lastSeen = new Map<string, string>();

export function App() {
  const { page, href } = route.value;
  const name = page === "champion" ? "evolve" : page;
  const current = PAGES.find((each) => each.name === name);
  // A link that was refused is not worth coming back to.
  if (current) lastSeen.set(name, page === "champion" && problem.value ? "" : new URL(href).hash);
  useEffect(() => {
    document.title = `${current?.title ?? "Not found"} · Upswing`;
    scrollTo(0, 0);
  }, [current]);
  return (
    <>
      <header class="top">
        <a class="brand" href="#/evolve" aria-label="Upswing">
          <img src={icon} alt="" width={28} height={28} />
          <span>Upswing</span>
        </a>
        <nav>
          {PAGES.map((each) => (
            <a
              key={each.name}
              href={lastSeen.get(each.name) || `#/${each.name}`}
              aria-current={each === current ? "page" : undefined}
            >
              {each.title}
            </a>
          ))}
        </nav>
        <button
          class="quiet"
          aria-label={`${theme.value === "dark" ? "Light" : "Dark"} theme`}
          onClick={toggleTheme}
        >
          {theme.value === "dark" ? "Light" : "Dark"}
          <span class="wide-only"> theme</span>
        </button>
      </header>
      <UpdateNotice busy={[state.value, racing.value].some((now) => /running|paused/.test(now))} />
      {current ? (
        <current.Page />
      ) : (
        <main class="intro">
          <h1>There is no page called “{page.slice(0, 40)}”</h1>
          <p>
            If this was a champion's link, it may have been cut short. The pages are listed above.
          </p>
        </main>
      )}
    </>
  );
}
