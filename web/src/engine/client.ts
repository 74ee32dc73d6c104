/** The page's side of the Python worker. */
import { computed, effect, signal } from "@preact/signals";
import { proxy, type Remote, wrap } from "comlink";
import { siteUrl } from "../route";
import type { Service } from "./python.worker";
import type { Requests } from "./replies";

type Engine =
  | { state: "loading"; fraction: number; stage: string }
  | { state: "ready"; simd: boolean }
  | { state: "failed"; reason: string };

/** Python turned a request down. The message is written for the user. */
export class Refusal extends Error {}

const STARTING: Engine = { state: "loading", fraction: 0, stage: "Downloading Python" };
const never = new Promise<never>(() => {});

export const engine = signal<Engine>(STARTING);
export const ready = computed(() => engine.value.state === "ready");
effect(() => {
  document.body.dataset.engine = engine.value.state;
});

let current: { service: Remote<Service>; fail(reason: unknown): void } | undefined;

/** Starts Python; after a failure, starts it afresh. */
export function startEngine(): void {
  const worker = new Worker(new URL("./python.worker.ts", import.meta.url), { type: "module" });
  const service = wrap<Service>(worker);
  const fail = (cause: unknown) => {
    if (current?.service !== service) return;
    current = undefined;
    worker.terminate();
    // A Python traceback names its cause on its last line.
    const text = cause instanceof Error ? cause.message : String(cause);
    engine.value = { state: "failed", reason: text.trim().split("\n").at(-1)! };
  };
  worker.onerror = (event) => {
    event.preventDefault();
    fail(event.message || "The worker's script could not be downloaded.");
  };
  const progress = (fraction: number, stage: string) => {
    if (engine.value.state === "loading") engine.value = { state: "loading", fraction, stage };
  };
  current = { service, fail };
  engine.value = STARTING;
  service
    .start(siteUrl(), proxy(progress), proxy(fail))
    .then((simd) => (engine.value = { state: "ready", simd }), fail);
}

/** Stops Python in the middle of whatever it is doing, and starts it afresh. */
export function restartEngine(): void {
  current?.fail("It was stopped.");
  startEngine();
}

/** Reports a fault in one of a page's own workers, which Retry then starts afresh too. */
export function failEngine(cause: unknown): void {
  if (cause instanceof Event) cause.preventDefault();
  current?.fail(
    cause instanceof Event ? "A worker stopped, or its script could not be loaded." : cause,
  );
}

/**
 * Rejects only with a `Refusal`. Any other fault fails the engine, which the page shows with a
 * retry, and then the promise never settles.
 */
export function ask<Name extends keyof Requests>(name: Name, ...args: Parameters<Requests[Name]>) {
  return askWith(name, undefined, ...args);
}

/** The same, with a file as Python's last argument. */
export async function askWith<Name extends keyof Requests>(
  name: Name,
  file: Uint8Array | undefined,
  ...args: Parameters<Requests[Name]>
): Promise<ReturnType<Requests[Name]>> {
  const asked = current;
  if (!asked) return never;
  const reply = await asked.service.request(name, JSON.stringify(args), file).catch((cause) => {
    asked.fail(cause);
    return never;
  });
  if (reply.refusal) throw new Refusal(reply.refusal);
  if (reply.parcel) return reply.parcel as ReturnType<Requests[Name]>;
  const value: unknown = reply.floats
    ? new Float64Array(reply.floats.buffer)
    : JSON.parse(reply.json!);
  return value as ReturnType<Requests[Name]>;
}
