/**
 * A service worker keeps one whole version of the site. A newer one waits, so that it neither
 * reloads a page nor changes the files under one, until no tab is left or the visitor asks.
 */
import { effect, signal } from "@preact/signals";
import { ready } from "./engine/client";

const LOCK = "upswing-tab";
const waiting = signal<ServiceWorker | null>(null);
const crowded = signal(false);

async function register(): Promise<void> {
  const registration = await navigator.serviceWorker.register("./sw.js");
  const look = () => (waiting.value = registration.active && registration.waiting);
  const watch = () => registration.installing?.addEventListener("statechange", look);
  registration.addEventListener("updatefound", watch);
  watch();
  look();
  void navigator.locks.request(LOCK, { mode: "shared" }, () => new Promise(() => {}));
  await navigator.serviceWorker.ready;
  document.body.dataset.offline = "ready";
}

// After Python has started, so that the same files are not downloaded twice at once. A site that
// is not on HTTPS or this computer has no service workers, and just needs the network.
const stop = effect(() => {
  if (!ready.value) return;
  register().catch(() => {});
  queueMicrotask(() => stop());
});

async function update(): Promise<void> {
  const { held = [] } = await navigator.locks.query();
  crowded.value = held.filter(({ name }) => name === LOCK).length > 1;
  if (crowded.value) return;
  const worker = waiting.value!;
  worker.onstatechange = () => worker.state === "activated" && location.reload();
  worker.postMessage({ type: "SKIP_WAITING" });
}

export function UpdateNotice({ busy }: { busy: boolean }) {
  return waiting.value && !busy ? (
    <div class="notice update" role="status">
      A new version of Upswing is ready.{crowded.value && " Close its other tabs first."}
      <button onClick={() => void update()}>Update now</button>
    </div>
  ) : null;
}
