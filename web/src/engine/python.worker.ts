/** Holds Python, and carries out the page's requests batch by batch, so that they interleave. */
import { expose, transfer } from "comlink";
import type { PyodideAPI } from "pyodide";
import type { PyBuffer, PyProxy } from "pyodide/ffi";
import { boot, memory } from "./boot";
import { hasSimd, instantiate } from "./kernels";
import { type Batch, Pool } from "./pool";

export interface Reply {
  json?: string;
  floats?: Uint8Array<ArrayBuffer>;
  parcel?: unknown;
  refusal?: string;
}
/** A batch as Python gives it: for each job only the size of its answer. */
type Order = [
  answerSizes: number[],
  ...rest: Batch extends [unknown, ...infer Rest] ? Rest : never,
];
type Request = PyProxy & { resume(answers?: unknown): PyProxy; memory(job: number): PyBuffer };

let python: PyodideAPI;
let pool: Pool;
let front: {
  request(name: string, json: string, file?: unknown): Request;
  lend_product(bind: (binary: PyProxy) => unknown): void;
};

const service = {
  /** Resolves with whether the fused engine can run here. */
  async start(
    site: string,
    onProgress: (fraction: number, stage: string) => void,
    onFailure: (message: string) => void,
  ): Promise<boolean> {
    const simd = hasSimd();
    const cores = simd ? navigator.hardwareConcurrency || 1 : 1;
    python = await boot(site, onProgress);
    pool = new Pool(cores, onFailure);
    const browser = python.pyimport("upswing.browser") as {
      Front(cores: number, simd: boolean): typeof front;
    };
    front = browser.Front(cores, simd);
    if (simd) front.lend_product(onPythonsMemory);
    // For the browser's console, and for benchmarks.
    Object.assign(globalThis, { python, front, service });
    return simd;
  },

  async request(name: string, json: string, file?: Uint8Array): Promise<Reply> {
    const given = file && (python.toPy(file) as PyProxy);
    const request = front.request(name, json, given);
    given?.destroy();
    try {
      let step = resume(request);
      while (step.batch) step = resume(request, await pool.run(step.batch));
      return transfer(step, step.floats ? [step.floats.buffer] : []);
    } finally {
      request.destroy();
    }
  },
};

/** Instantiates a module so that it works on NumPy's arrays where they lie. */
function onPythonsMemory(binary: PyProxy): unknown {
  const module = new WebAssembly.Module(binary.toJs() as Uint8Array<ArrayBuffer>);
  return instantiate(module, memory);
}

function resume(request: Request, answers?: Uint8Array[]): Reply & { batch?: Batch } {
  const given = answers && (python.toPy(answers) as PyProxy);
  const step = request.resume(given);
  const { batch, ...reply } = step.toJs({ dict_converter: Object.fromEntries }) as Reply & {
    batch?: Order;
  };
  given?.destroy();
  step.destroy();
  pool.recycle(answers ?? []);
  if (!batch) return reply;
  const [answerSizes, ...rest] = batch;
  const jobs = answerSizes.map((size, i) => {
    const bytes = request.memory(i);
    const view = bytes.getBuffer("u8");
    const job = pool.pack(view.data as Uint8Array, size);
    view.release();
    bytes.destroy();
    return job;
  });
  return { batch: [jobs, ...rest] };
}

export type Service = typeof service;
expose(service);
