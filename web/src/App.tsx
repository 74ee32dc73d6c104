import { EvolvePage } from "./evolve/EvolvePage";
import icon from "./styles/icon.svg";
import { theme, toggleTheme } from "./theme";

export function App() {
  return (
    <>
      <header class="top">
        <a class="brand" href="#/evolve">
          <img src={icon} alt="" width={28} height={28} />
          Upswing
        </a>
        <button class="quiet" onClick={toggleTheme}>
          {theme.value === "dark" ? "Light theme" : "Dark theme"}
        </button>
      </header>
      <EvolvePage />
    </>
  );
}
