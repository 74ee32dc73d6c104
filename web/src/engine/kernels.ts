/** Runs the jobs that py_core/upswing/fuse/jobs.py describes. */

export type Job = [memory: Uint8Array<ArrayBuffer>, answerSize: number];

const PAGE = 65536;
/** The smallest module that needs SIMD: one function with a vector local. */
const SIMD_PROBE = [
  0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 2, 1, 0, 10, 6, 1, 4, 1, 1, 123, 11,
];

export const hasSimd = () => WebAssembly.validate(Uint8Array.from(SIMD_PROBE));

/** A worker's kernels share it. A browser reserves gigabytes for each, and refuses after 100 or so. */
export const memory = new WebAssembly.Memory({ initial: 1 });

/** Returns a module's `run`. */
export const instantiate = (module: WebAssembly.Module, on = memory) =>
  new WebAssembly.Instance(module, { env: { memory: on } }).exports.run as () => void;

/** Copies a job into memory, and zeroes the room for its answer. Returns that room. */
export function load(job: Uint8Array, answerSize: number): Uint8Array<ArrayBuffer> {
  const missing = job.length + answerSize - memory.buffer.byteLength;
  if (missing > 0) memory.grow(Math.ceil(missing / PAGE));
  new Uint8Array(memory.buffer).set(job);
  return new Uint8Array(memory.buffer, job.length, answerSize).fill(0);
}

export class Kernels {
  private readonly instances = new Map<number, () => void>();

  has(kernel: number): boolean {
    return this.instances.has(kernel);
  }

  add(kernel: number, module: WebAssembly.Module): void {
    this.instances.set(kernel, instantiate(module));
  }

  /** The answer takes the job's place in its buffer, which must have room for it. */
  run(kernel: number, job: Job): Uint8Array<ArrayBuffer> {
    const room = load(...job);
    this.instances.get(kernel)!();
    const answer = new Uint8Array(job[0].buffer, 0, room.length);
    answer.set(room);
    return answer;
  }
}
