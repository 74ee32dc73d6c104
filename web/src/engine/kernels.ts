/** Runs the jobs that py_core/upswing/fuse/jobs.py describes. */

export type Job = [memory: Uint8Array<ArrayBuffer>, answerSize: number];
interface Exports {
  run(): void;
  memory: WebAssembly.Memory;
}

const PAGE = 65536;
/** The smallest module that needs SIMD: one function with a vector local. */
const SIMD_PROBE = [
  0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 2, 1, 0, 10, 6, 1, 4, 1, 1, 123, 11,
];

export const hasSimd = () => WebAssembly.validate(Uint8Array.from(SIMD_PROBE));

export class Kernels {
  private readonly instances = new Map<number, Exports>();

  has(kernel: number): boolean {
    return this.instances.has(kernel);
  }

  add(kernel: number, module: WebAssembly.Module): void {
    this.instances.set(kernel, new WebAssembly.Instance(module).exports as unknown as Exports);
  }

  run(kernel: number, [job, answerSize]: Job): Uint8Array<ArrayBuffer> {
    const instance = this.instances.get(kernel)!;
    const end = job.length + answerSize;
    const missing = end - instance.memory.buffer.byteLength;
    if (missing > 0) instance.memory.grow(Math.ceil(missing / PAGE));
    const bytes = new Uint8Array(instance.memory.buffer);
    bytes.set(job);
    bytes.fill(0, job.length, end);
    instance.run();
    return bytes.slice(job.length, end);
  }
}
