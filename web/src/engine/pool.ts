/** Spreads a batch of jobs over the cores: one here, in Python's worker, and one on each helper. */
import type { Order } from "./kernel.worker";
import { type Job, Kernels } from "./kernels";

export type Batch = [
  jobs: Job[],
  kernel: number,
  binary: Uint8Array<ArrayBuffer> | undefined,
  rest: number,
];

class Helper {
  private readonly worker = new Worker(new URL("./kernel.worker.ts", import.meta.url), {
    type: "module",
  });
  private readonly known = new Set<number>();
  private readonly waiting: ((answer: Uint8Array) => void)[] = [];

  constructor(onFailure: (message: string) => void) {
    this.worker.onmessage = ({ data }: MessageEvent<Uint8Array>) => this.waiting.shift()!(data);
    this.worker.onerror = (event) => {
      event.preventDefault();
      onFailure(`A worker stopped: ${event.message || "its script could not be loaded."}`);
    };
  }

  run(kernel: number, module: WebAssembly.Module, job: Job): Promise<Uint8Array> {
    const order: Order = { kernel, job, module: this.known.has(kernel) ? undefined : module };
    this.known.add(kernel);
    this.worker.postMessage(order, [job[0].buffer]);
    return new Promise((resolve) => this.waiting.push(resolve));
  }
}

export class Pool {
  private readonly modules = new Map<number, WebAssembly.Module>();
  private readonly here = new Kernels();
  private readonly helpers: Helper[];
  private readonly turns = new MessageChannel();
  /** Jobs travel in these again and again. Fresh ones would pile up ahead of the collector. */
  private readonly spare: ArrayBuffer[] = [];
  private readonly sleepers: (() => void)[] = [];

  constructor(cores: number, onFailure: (message: string) => void) {
    this.helpers = Array.from({ length: cores - 1 }, () => new Helper(onFailure));
    this.turns.port1.onmessage = () => this.sleepers.shift()!();
  }

  /** Always lets this worker's other messages in before it resolves. */
  async run([jobs, kernel, binary, rest]: Batch): Promise<Uint8Array[]> {
    if (jobs.length === 0) return this.wait(rest).then(() => []);
    if (binary) this.modules.set(kernel, new WebAssembly.Module(binary));
    const module = this.modules.get(kernel)!;
    const others = jobs.slice(1).map((job, i) => this.helpers[i].run(kernel, module, job));
    if (!this.here.has(kernel)) this.here.add(kernel, module);
    const first = this.here.run(kernel, jobs[0]);
    if (others.length === 0) await this.wait(0);
    return [first, ...(await Promise.all(others))];
  }

  /** Copies a job's memory into a buffer that also has room for its answer. */
  pack(memory: Uint8Array, answerSize: number): Job {
    const [size, used] = [Math.max(memory.length, answerSize), this.spare.pop()];
    const buffer = used && used.byteLength >= size ? used : new ArrayBuffer(size);
    const copy = new Uint8Array(buffer, 0, memory.length);
    copy.set(memory);
    return [copy, answerSize];
  }

  /** Takes back the buffers of answers that have been read. */
  recycle(answers: Uint8Array[]): void {
    this.spare.push(...answers.map(({ buffer }) => buffer as ArrayBuffer));
  }

  private wait(milliseconds: number): Promise<void> {
    return new Promise((resolve) => {
      if (milliseconds) return void setTimeout(resolve, milliseconds);
      // Repeated timeouts are stretched to 4 ms each; a message is not.
      this.sleepers.push(resolve);
      this.turns.port2.postMessage(null);
    });
  }
}
