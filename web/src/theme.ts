/** The theme, and its colours for canvases, which cannot read CSS. */
import { computed, signal } from "@preact/signals";

const NAMES = ["stage", "panel", "line", "faint", "text", "accent", "cool", "good", "bad"] as const;
export type Colours = Record<(typeof NAMES)[number], string>;

const KEY = "upswing-theme";

export const theme = signal<"dark" | "light">("dark");

export function toggleTheme(): void {
  const next = theme.value === "dark" ? "light" : "dark";
  document.documentElement.dataset.theme = next;
  theme.value = next;
  withStorage((storage) => storage.setItem(KEY, next));
}

/** A browser that blocks storage throws at the mere mention of it. Then nothing is kept. */
export function withStorage(use: (storage: Storage) => unknown): void {
  try {
    use(localStorage);
  } catch {
    return;
  }
}

withStorage((storage) => storage.getItem(KEY) === "light" && toggleTheme());

export const colours = computed(() => {
  void theme.value;
  const style = getComputedStyle(document.documentElement);
  const entries = NAMES.map((name) => [name, style.getPropertyValue(`--${name}`).trim()]);
  return Object.fromEntries(entries) as Colours;
});

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

export const FONT = '"Inter Variable", system-ui, sans-serif';
