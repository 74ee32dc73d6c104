/** The address's fragment, as `#/page?name=value`. */
import { computed, signal } from "@preact/signals";

export type Values = Record<string, string>;

/** Safari refuses more than 100 changes of address in 30 seconds, and a slider makes that many. */
const WRITE_MILLISECONDS = 350;
/** Mail and social sites add these to any link that passes through them. */
const TRACKING = /^(utm_.*|fbclid|gclid)$/;

const href = signal(location.href);
let resting: number | undefined;
addEventListener("hashchange", () => (href.value = location.href));

export const route = computed(() => {
  const [, page, query] = /^#?\/?([^/?%]*)[^?]*\??(.*)$/s.exec(new URL(href.value).hash)!;
  const entries = [...new URLSearchParams(query)].filter(([name]) => !TRACKING.test(name));
  return {
    page: page.toLowerCase() || "evolve",
    values: Object.fromEntries(entries),
    href: href.value,
  };
});

/** Empty values are left out. */
export function address(page: string, values: Values = {}): string {
  const query = new URLSearchParams(Object.entries(values).filter(([, value]) => value));
  return `#/${page}?${query}`.replaceAll("%2C", ",").replace(/\?$/, "");
}

/** Rewrites the address without adding a step to the browser's history. */
export function setRoute(page: string, values: Values): void {
  href.value = new URL(address(page, values), location.href).href;
  if (resting === undefined) write();
}

/** Changes some of this page's values. An empty one returns to its default. */
export function amend(changes: Values): void {
  setRoute(route.value.page, { ...route.value.values, ...changes });
}

export function siteUrl(): string {
  return new URL(".", location.href).href;
}

function write(): void {
  resting = undefined;
  if (href.value === location.href) return;
  history.replaceState(null, "", href.value);
  resting = setTimeout(write, WRITE_MILLISECONDS);
}
