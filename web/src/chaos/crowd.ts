/** Advances the crowd that Python set up: on workers of its own, or in NumPy without SIMD. */
import { type Remote, transfer, wrap } from "comlink";
import { ask, failEngine } from "../engine/client";
import type { Share } from "./crowd.worker";

interface Helper {
  worker: Worker;
  share: Remote<Share>;
}

/** Fills a frame with where the crowd is after so many more steps. */
export type Advance = (steps: number, frame: Float32Array) => Promise<void>;

export class Crowd {
  private helpers: Helper[] = [];
  private working = 0;

  async start(shown: number): Promise<{ first: Float32Array; advance: Advance }> {
    const { first, jobs, binary, fields = 0, width = 0 } = await ask("chaos.start");
    const frame = new Float32Array(first.buffer);
    this.working = jobs.length;
    if (!binary) {
      return {
        first: frame,
        advance: async (steps, into) => into.set(await ask("chaos.advance", steps)),
      };
    }
    const module = await WebAssembly.compile(binary);
    const shares = jobs.map((job, i) => {
      const { share } = (this.helpers[i] ??= hire());
      void share.load(module, transfer(job, [job.memory.buffer]), { fields, width, shown });
      // Its part of a frame goes back and forth, so that no frame allocates.
      return { share, part: new Float32Array(job.lanes * shown) };
    });
    const advance: Advance = async (steps, into) => {
      await Promise.all(
        shares.map(async (each) => {
          each.part = await each.share.advance(steps, transfer(each.part, [each.part.buffer]));
        }),
      );
      shares.reduce((at, { part }) => (into.set(part, at), at + part.length), 0);
    };
    return { first: frame, advance };
  }

  /** Tells a swarm whether the champion has it, as Python was last configured. */
  async switch(): Promise<void> {
    const table = await ask("chaos.switch");
    await Promise.all(this.helpers.slice(0, this.working).map(({ share }) => share.write(table)));
  }

  stop(): void {
    for (const { worker } of this.helpers.splice(0)) worker.terminate();
  }
}

function hire(): Helper {
  const worker = new Worker(new URL("./crowd.worker.ts", import.meta.url), { type: "module" });
  worker.onerror = failEngine;
  return { worker, share: wrap<Share>(worker) };
}
