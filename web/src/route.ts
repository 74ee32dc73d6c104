/** The address's fragment, as `#/page?name=value`. */
import { computed, signal } from "@preact/signals";

const href = signal(location.href);
addEventListener("hashchange", () => (href.value = location.href));

export const route = computed(() => {
  const [, page, query] = /^#?\/?([^/?%]*)[^?]*\??(.*)$/s.exec(new URL(href.value).hash)!;
  return { page, values: Object.fromEntries(new URLSearchParams(query)), href: href.value };
});

/** Rewrites the address without adding a step to the browser's history. */
export function setRoute(page: string, values: Record<string, string>): void {
  const query = new URLSearchParams(values).toString().replaceAll("%2C", ",");
  history.replaceState(null, "", `#/${page}${query && "?"}${query}`);
  href.value = location.href;
}

export function siteUrl(): string {
  return new URL(".", location.href).href;
}
