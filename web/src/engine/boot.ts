/** Starts Python inside a module worker: download, start Pyodide, install Upswing, import it. */
import { loadPyodide, type Lockfile, type PyodideAPI, type PyodideConfig } from "pyodide";
import runtime from "../generated/runtime.json";

type RuntimeFile = { path: string; bytes: number };
type Bytes = Uint8Array<ArrayBuffer>;
type Loader = PyodideConfig["createPyodideModule"];

const { files } = runtime;
/** Seconds without a byte or a finished stage after which the start is given up. */
const PATIENCE = 30;
/** The part of the progress bar that stands for bytes; the rest is for the stages. */
const DOWNLOAD_SHARE = 0.7;
const STAGES = ["Starting Python", "Loading NumPy", "Loading Upswing", "Ready"];

/**
 * Resolves once `upswing.browser` is imported. Rejects with a sentence fit for the page, after
 * which the worker should be replaced. `siteUrl` is the absolute address of the site's folder.
 * `fraction` only ever rises, and ends at 1.
 */
export async function boot(
  siteUrl: string,
  onProgress: (fraction: number, stage: string) => void,
): Promise<PyodideAPI> {
  for (const feature of ["WebAssembly", "DecompressionStream"]) {
    if (!(feature in globalThis)) {
      throw new Error(`This browser has no ${feature}, or has it switched off.`);
    }
  }
  const start = new Start(siteUrl, onProgress);
  try {
    return await Promise.race([start.failure, load(start)]);
  } finally {
    start.end();
  }
}

/** Where Python keeps everything, once it has started. */
export let memory: WebAssembly.Memory | undefined;

async function load(start: Start): Promise<PyodideAPI> {
  const [pyodide, packages, wheel] = await Promise.all([
    startPython(start),
    inflate(start, files.packages),
    start.download(files.upswing).then((body) => new Response(body).arrayBuffer()),
  ]);
  const run = (code: string) =>
    pyodide.runPythonAsync(code).catch(start.failWithCause("Upswing could not be loaded."));

  start.nextStage();
  unpack(pyodide, packages, pyodide.runPython("import site; site.getsitepackages()[0]") as string);
  await run("import importlib; importlib.invalidate_caches(); import numpy");

  start.nextStage();
  const wheelPath = `/tmp/${nameOf(files.upswing)}`;
  pyodide.FS.writeFile(wheelPath, new Uint8Array(wheel));
  // Asked for dependencies, micropip would go to the public index for what is already here.
  await run(`import micropip; await micropip.install("emfs:${wheelPath}", deps=False)`);
  await run("import upswing.browser");

  start.nextStage();
  return pyodide;
}

/** One attempt to start: its downloads, its progress, and the first thing that went wrong. */
class Start {
  private reject!: (error: Error) => void;
  readonly failure = new Promise<never>((_, reject) => (this.reject = reject));
  private readonly received = new Map(Object.values(files).map((file) => [file, 0]));
  private readonly ended = new AbortController();
  private stage = 0;
  private timer?: number;

  constructor(
    private readonly siteUrl: string,
    private readonly onProgress: (fraction: number, stage: string) => void,
  ) {
    this.report();
  }

  urlOf(file: RuntimeFile): string {
    return new URL(file.path, this.siteUrl).href;
  }

  /** The file's bytes as they come. Sizes are the build's, which hold when a host compresses. */
  async download(file: RuntimeFile): Promise<ReadableStream<Bytes>> {
    const name = nameOf(file);
    const response = await fetch(this.urlOf(file), { signal: this.ended.signal }).catch(() =>
      this.fail(`Could not download ${name}: the connection failed or the request was blocked.`),
    );
    if (!response.ok || !response.body) {
      this.fail(`Could not download ${name}: the server answered ${response.status}.`);
    }
    const reader = response.body.getReader();
    let bytes = 0;
    return new ReadableStream({
      pull: async (output) => {
        const { done, value } = await reader
          .read()
          .catch(() => this.fail(`The download of ${name} was cut short.`));
        if (done && bytes < file.bytes) this.fail(`The download of ${name} was cut short.`);
        if (done) return output.close();
        bytes += value.length;
        if (bytes > file.bytes) this.fail(`The download of ${name} is damaged.`);
        this.count(file, bytes);
        output.enqueue(value);
      },
    });
  }

  count(file: RuntimeFile, bytes: number): void {
    this.received.set(file, bytes);
    this.report();
  }

  nextStage(): void {
    this.stage += 1;
    this.report();
  }

  /** Streams and Pyodide reword or swallow errors, so the first cause goes straight to `boot`. */
  fail(message: string, cause?: unknown): never {
    const error = new Error(message, { cause });
    this.reject(error);
    throw error;
  }

  /** A rejection handler that adds the error's last line, where a traceback names its cause. */
  failWithCause(message: string): (cause: unknown) => never {
    return (cause) => this.fail(`${message} ${String(cause).trim().split("\n").at(-1)}`, cause);
  }

  end(): void {
    clearTimeout(this.timer);
    this.ended.abort();
  }

  private report(): void {
    if (this.ended.signal.aborted) return;
    const counts = [...this.received];
    const awaited = counts.find(([file, bytes]) => bytes < file.bytes)?.[0];
    const stall = awaited
      ? `The download of ${nameOf(awaited)} stalled for ${PATIENCE} seconds.`
      : `Python did not start within ${PATIENCE} seconds. The device may be short of memory.`;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.reject(new Error(stall)), PATIENCE * 1000);

    const downloaded =
      counts.reduce((sum, [, bytes]) => sum + bytes, 0) /
      counts.reduce((sum, [file]) => sum + file.bytes, 0);
    const started = this.stage / (STAGES.length - 1);
    this.onProgress(
      DOWNLOAD_SHARE * downloaded + (1 - DOWNLOAD_SHARE) * started,
      awaited ? "Downloading Python" : STAGES[this.stage],
    );
  }
}

/**
 * Pyodide takes its two large files by address only, reports no progress, and waits for ever if
 * its WebAssembly fails to start. So the two calls it makes for them are answered from here.
 */
async function startPython(start: Start): Promise<PyodideAPI> {
  const [createPyodideModule, module, stdlib] = await Promise.all([
    importLoader(start),
    compileInterpreter(start),
    inflate(start, files.stdlib),
  ]);
  const { fetch } = globalThis;
  const { instantiateStreaming } = WebAssembly;
  const stdLibURL = start.urlOf(files.stdlib);
  globalThis.fetch = (input) =>
    Promise.resolve(new Response(new Request(input).url === stdLibURL ? stdlib : null));
  WebAssembly.instantiateStreaming = (_, imports) =>
    WebAssembly.instantiate(module, imports).then((instance) => {
      const all = [...Object.values(instance.exports), ...Object.values(imports!.env)];
      memory = all.find((each) => each instanceof WebAssembly.Memory);
      return { instance, module };
    }, start.failWithCause("Python could not start."));
  try {
    const folder = new URL(".", start.urlOf(files.interpreter)).href;
    return await loadPyodide({
      indexURL: folder,
      packageBaseUrl: folder,
      stdLibURL,
      createPyodideModule,
      lockFileContents: { info: runtime.platform, packages: {} } as Lockfile,
    }).catch(start.failWithCause("Python could not start."));
  } finally {
    globalThis.fetch = fetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
  }
}

async function importLoader(start: Start): Promise<Loader> {
  const failed = `Could not load ${nameOf(files.loader)}: it is missing, damaged or blocked.`;
  const module = (await import(/* @vite-ignore */ start.urlOf(files.loader)).catch((cause) =>
    start.fail(failed, cause),
  )) as { default: Loader };
  start.count(files.loader, files.loader.bytes);
  return module.default ?? start.fail(failed);
}

async function compileInterpreter(start: Start): Promise<WebAssembly.Module> {
  // Set here, the type is right even on a host that does not know WebAssembly.
  const headers = { "Content-Type": "application/wasm" };
  const response = new Response(await start.download(files.interpreter), { headers });
  return WebAssembly.compileStreaming(response).catch((cause) =>
    start.fail(
      `Could not compile ${nameOf(files.interpreter)}: it is damaged, ` +
        "or this browser is too old or forbids WebAssembly.",
      cause,
    ),
  );
}

async function inflate(start: Start, file: RuntimeFile): Promise<ArrayBuffer> {
  const body = await start.download(file);
  return new Response(body.pipeThrough(new DecompressionStream("gzip")))
    .arrayBuffer()
    .catch((cause) => start.fail(`The download of ${nameOf(file)} is damaged.`, cause));
}

/** Writes out an uncompressed zip, several times faster than Python's `zipfile`. */
function unpack(pyodide: PyodideAPI, zip: ArrayBuffer, folder: string): void {
  const view = new DataView(zip);
  // Each entry is a 30-byte header, a name and the contents. The build adds no extra fields.
  for (let entry = 0; view.getUint32(entry, true) === 0x04034b50;) {
    const name = new Uint8Array(zip, entry + 30, view.getUint16(entry + 26, true));
    const size = view.getUint32(entry + 22, true);
    const contents = new Uint8Array(zip, name.byteOffset + name.length, size);
    const path = `${folder}/${new TextDecoder().decode(name)}`;
    pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    pyodide.FS.writeFile(path, contents);
    entry = contents.byteOffset + size;
  }
}

function nameOf(file: RuntimeFile): string {
  return file.path.slice(file.path.lastIndexOf("/") + 1);
}
