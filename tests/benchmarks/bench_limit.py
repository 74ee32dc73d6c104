"""The training kernel's operations a second, as a share of this machine's WebAssembly SIMD limit.

The limit is a loop of twelve independent sums: half multiplied, and half added. The kernel runs a
job of a usual generation: episodes of 7 s, from hanging, under a champion so that none ends early.
"""

import time

import numpy as np
import wasmtime
from measuring import NOT_DRAWING, opened

import upswing
from harness import launch_chromium, serve_site
from upswing import simulation
from upswing.fuse import wasm
from upswing.fuse.jobs import Job, split
from upswing.fuse.kernel import kernel_for
from upswing.fuse.native import Instance, _engine

TURNS, SUMS = 5_000_000, 12
IN_CHROMIUM = """async ([binary, job, room]) => {
  const memory = new WebAssembly.Memory({ initial: Math.ceil((job.length + room) / 65536) });
  const { instance } = await WebAssembly.instantiate(new Uint8Array(binary), { env: { memory } });
  let best = Infinity;
  for (let i = 0; i < 25; i++) {
    new Uint8Array(memory.buffer).set(job);
    const began = performance.now();
    instance.exports.run();
    best = Math.min(best, performance.now() - began);
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
  return best / 1000;
}"""


def limit():
    """Return a module, its job, and its count of vector operations."""
    one = wasm.load(0, 0) + wasm.put(2)
    code = one + b"".join(wasm.load(0, 16 * i) + wasm.put(3 + i) for i in range(SUMS)) + wasm.LOOP
    for i in 4 * list(range(SUMS)):
        code += (
            wasm.get(3 + i)
            + wasm.get(2)
            + wasm.simd(["multiply", "add"][i % 2], 4)
            + wasm.put(3 + i)
        )
    code += wasm.increase(1, 1) + wasm.get(1) + wasm.integer(TURNS) + wasm.I32_LESS
    code += wasm.REPEAT_IF + wasm.END
    code += b"".join(wasm.store(0, 256 + 16 * i, wasm.get(3 + i)) for i in range(SUMS))
    job = Job(np.ones(64, np.float32).tobytes(), 256)
    return wasm.module([wasm.function(0, 2, 1 + SUMS, code)]), job, TURNS * 4 * SUMS


def training(name):
    agent = upswing.load(name).document.agent()
    crowd, starts = agent.using(agent.weights.repeat(192, 1)), np.array([agent.task.home()] * 6).T
    call = next(simulation.score(crowd, starts, 420, 0))
    kernel = kernel_for(call)
    job = split(call, kernel, 1)[0]
    vectors = job.answer_size // kernel.state // 16
    print(f"The kernel of {name} has {kernel.operations} operations a step")
    return kernel.binary, job, vectors * call.steps * kernel.operations


def in_wasmtime(binary, job):
    instance, times = Instance(wasmtime.Module(_engine(), binary)), []
    for _ in range(25):
        began = time.perf_counter()
        instance.answer(job)
        times.append(time.perf_counter() - began)
    return min(times)


if __name__ == "__main__":
    loads = limit(), training("double"), training("triple")
    with (
        serve_site() as site,
        launch_chromium() as browser,
        opened(browser, site, NOT_DRAWING) as page,
    ):
        page.wait_for_selector(".results")
        hosts = {
            "Chromium": lambda code, job: page.evaluate(
                IN_CHROMIUM, [list(code), list(job[0]), job[1]]
            ),
            "wasmtime": in_wasmtime,
        }
        for name, seconds in hosts.items():
            most, *ours = (count / seconds(code, job) / 1e9 for code, job, count in loads)
            shares = ", ".join(f"{each:.1f} ({each / most:.0%})" for each in ours)
            print(f"{name}, G vector operations a second: the limit is {most:.1f}; {shares}")
