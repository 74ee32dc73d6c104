/** One more core. A kernel needs no Python, so this worker starts in milliseconds. */
import { type Job, Kernels } from "./kernels";

export interface Order {
  kernel: number;
  job: Job;
  /** Sent with this worker's first job for the kernel. */
  module?: WebAssembly.Module;
}

const kernels = new Kernels();

onmessage = ({ data: { kernel, job, module } }: MessageEvent<Order>) => {
  if (module) kernels.add(kernel, module);
  const answer = kernels.run(kernel, job);
  postMessage(answer, { transfer: [answer.buffer] });
};
