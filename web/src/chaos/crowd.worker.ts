/** Keeps a share of a crowd in its kernel's memory: see `Resident` in fuse/jobs.py. */
import { expose, transfer } from "comlink";
import type { CrowdJobs } from "../engine/replies";
import { instantiate, load, memory } from "../engine/kernels";

type Shape = Pick<Required<CrowdJobs>, "fields" | "width"> & { shown: number };

let run: () => void;
let job: CrowdJobs["jobs"][number];
let shape: Shape;

const share = {
  load(module: WebAssembly.Module, resident: typeof job, given: Shape): void {
    run = instantiate(module);
    load(resident.memory, 0);
    [job, shape] = [{ ...resident, memory: new Uint8Array() }, given];
  },

  /** Replaces the last table of parameters. */
  write(table: Uint8Array): void {
    new Uint8Array(memory.buffer).set(table, job.addresses.at(-1));
  },

  /** Fills `frame` with what is drawn, as (pendulums, fields), and hands it back. */
  advance(steps: number, frame: Float32Array<ArrayBuffer>): Float32Array<ArrayBuffer> {
    const { buffer } = memory;
    new Uint32Array(buffer)[0] = steps;
    run();
    const { fields, width, shown } = shape;
    const state = new Float64Array(
      buffer,
      job.addresses[0],
      Math.ceil(job.lanes / width) * fields * width,
    );
    for (let block = 0, out = 0; out < frame.length; block += fields * width) {
      for (let lane = block; lane < block + width && out < frame.length; lane++) {
        for (let field = 0; field < shown; field++) frame[out++] = state[lane + field * width];
      }
    }
    return transfer(frame, [frame.buffer]);
  },
};

export type Share = typeof share;
expose(share);
