/** Starts Python inside a module worker: download, start Pyodide, install Upswing, import it. */
import { loadPyodide, type Lockfile, type PyodideAPI, type PyodideConfig } from "pyodide";
import runtime from "../generated/runtime.json";

type RuntimeFile = { path: string; bytes: number };
type Fetched = (bytes: number) => void;

/** Seconds without a byte or a finished stage after which the start is given up. */
const PATIENCE = 30;
/** The part of the progress bar that stands for bytes; the rest is for starting and importing. */
const DOWNLOAD_SHARE = 0.8;
const STAGES = ["Starting Python", "Loading NumPy", "Loading Upswing", "Ready"];

/**
 * Resolves once `upswing.browser` is imported. Rejects with a sentence fit for the page.
 * `siteUrl` is the absolute address of the site's folder; `fraction` only ever rises, to 1.
 */
export async function boot(
  siteUrl: string,
  onProgress: (fraction: number, stage: string) => void,
): Promise<PyodideAPI> {
  const missing = new Map(Object.values(runtime.files).map((file) => [file, file.bytes]));
  const sum = () => [...missing.values()].reduce((a, b) => a + b);
  const total = sum();
  const ended = new AbortController();
  let stage = 0;
  let timer: number | undefined;
  let giveUp: (error: Error) => void;
  const stalled = new Promise<never>((_, reject) => (giveUp = reject));

  function report(): void {
    if (ended.signal.aborted) return;
    const awaited = [...missing].find(([, bytes]) => bytes > 0)?.[0];
    const cause = awaited
      ? `The download of ${nameOf(awaited)} stalled for ${PATIENCE} seconds.`
      : `Python did not start within ${PATIENCE} seconds. The device may be short of memory.`;
    clearTimeout(timer);
    timer = setTimeout(() => giveUp(new Error(cause)), PATIENCE * 1000);
    const started = stage / (STAGES.length - 1);
    const fraction = 1 - DOWNLOAD_SHARE * (sum() / total) - (1 - DOWNLOAD_SHARE) * (1 - started);
    onProgress(Math.max(0, fraction), awaited ? "Downloading Python" : STAGES[stage]);
  }

  const counter = (file: RuntimeFile) => (bytes: number) => {
    missing.set(file, Math.max(0, file.bytes - bytes));
    report();
  };
  const get = (file: RuntimeFile) => download(siteUrl, file, counter(file), ended.signal);
  const nextStage = () => {
    stage += 1;
    report();
  };

  try {
    requireBrowserFeatures();
    report();
    const { files } = runtime;
    const python = Promise.all([
      importLoader(siteUrl, files.loader, counter(files.loader)),
      get(files.interpreter).then(checkInterpreter),
      get(files.stdlib).then((blob) => inflate(blob, files.stdlib)),
    ]).then((parts) => startPython(siteUrl, ...parts));
    const everything = Promise.all([
      python,
      get(files.packages).then((blob) => inflate(blob, files.packages)),
      get(files.upswing).then((blob) => blob.arrayBuffer()),
    ]).then((parts) => install(...parts, nextStage));
    return await Promise.race([everything, stalled]);
  } finally {
    clearTimeout(timer);
    ended.abort();
  }
}

function requireBrowserFeatures(): void {
  for (const feature of ["WebAssembly", "DecompressionStream"]) {
    if (!(feature in globalThis)) {
      throw new Error(`This browser has no ${feature}, or has it switched off.`);
    }
  }
}

async function download(
  siteUrl: string,
  file: RuntimeFile,
  onBytes: Fetched,
  signal: AbortSignal,
): Promise<Blob> {
  const name = nameOf(file);
  const response = await fetch(new URL(file.path, siteUrl), { signal }).catch(
    explain(`Could not download ${name}: the connection failed or the request was blocked.`),
  );
  if (!response.ok || !response.body) {
    throw new Error(`Could not download ${name}: the server answered ${response.status}.`);
  }
  // The build's sizes, unlike Content-Length, stay true when a host compresses the file.
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let received = 0;
  const write = (chunk: Uint8Array<ArrayBuffer>) => {
    chunks.push(chunk);
    onBytes((received += chunk.length));
  };
  await response.body
    .pipeTo(new WritableStream({ write }))
    .catch(explain(`The download of ${name} was cut short.`));
  if (received !== file.bytes) {
    const fault = received < file.bytes ? "was cut short" : "is not the expected file";
    throw new Error(`The download of ${name} ${fault}: ${received} bytes, not ${file.bytes}.`);
  }
  return new Blob(chunks);
}

type Loader = PyodideConfig["createPyodideModule"];

async function importLoader(siteUrl: string, file: RuntimeFile, onBytes: Fetched): Promise<Loader> {
  const module = (await import(/* @vite-ignore */ new URL(file.path, siteUrl).href).catch(
    explain(`Could not load ${nameOf(file)}: it is missing, damaged or blocked.`),
  )) as { default: Loader };
  if (!module.default) throw new Error(`The download of ${nameOf(file)} was cut short.`);
  onBytes(file.bytes);
  return module.default;
}

/** Pyodide waits for ever on WebAssembly that does not compile, so find that out first. */
async function checkInterpreter(blob: Blob): Promise<Blob> {
  await WebAssembly.compile(await blob.arrayBuffer()).catch(
    explain(`Could not compile ${nameOf(runtime.files.interpreter)}: it is damaged, or this browser is too old or forbids WebAssembly.`),
  );
  return blob;
}

function inflate(blob: Blob, file: RuntimeFile): Promise<ArrayBuffer> {
  return new Response(blob.stream().pipeThrough(new DecompressionStream("gzip")))
    .arrayBuffer()
    .catch(explain(`The download of ${nameOf(file)} is damaged.`));
}

/** Pyodide takes its two large files by address only, so its requests are answered from memory. */
async function startPython(
  siteUrl: string,
  createPyodideModule: Loader,
  interpreter: Blob,
  stdlib: ArrayBuffer,
): Promise<PyodideAPI> {
  const interpreterUrl = new URL(runtime.files.interpreter.path, siteUrl).href;
  const stdLibURL = new URL(runtime.files.stdlib.path, siteUrl).href;
  const downloaded = new Map([
    [interpreterUrl, new Response(interpreter, { headers: { "Content-Type": "application/wasm" } })],
    [stdLibURL, new Response(stdlib)],
  ]);
  const realFetch = globalThis.fetch;
  globalThis.fetch = async (input, init) =>
    downloaded.get(new Request(input).url) ?? realFetch(input, init);
  try {
    return await loadPyodide({
      indexURL: new URL(".", interpreterUrl).href,
      stdLibURL,
      createPyodideModule,
      lockFileContents: { info: runtime.platform, packages: {} } as Lockfile,
      packageBaseUrl: siteUrl,
    }).catch(explain("Python could not start.", true));
  } finally {
    globalThis.fetch = realFetch;
  }
}

async function install(
  pyodide: PyodideAPI,
  packages: ArrayBuffer,
  wheel: ArrayBuffer,
  nextStage: () => void,
): Promise<PyodideAPI> {
  const run = (code: string) =>
    pyodide.runPythonAsync(code).catch(explain("Upswing could not be loaded.", true));
  nextStage();
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]") as string;
  pyodide.unpackArchive(packages, "zip", { extractDir });
  await run("import importlib; importlib.invalidate_caches(); import numpy");
  nextStage();
  const wheelPath = `/tmp/${nameOf(runtime.files.upswing)}`;
  pyodide.FS.writeFile(wheelPath, new Uint8Array(wheel));
  // With its dependencies, micropip would ask the public index for what is already here.
  await run(`import micropip; await micropip.install("emfs:${wheelPath}", deps=False)`);
  await run("import upswing.browser");
  nextStage();
  return pyodide;
}

function nameOf(file: RuntimeFile): string {
  return file.path.slice(file.path.lastIndexOf("/") + 1);
}

/** A rejection handler that puts `message` in place of the error, or before its last line. */
function explain(message: string, quote = false): (cause: unknown) => never {
  return (cause) => {
    const lastLine = String(cause).trim().split("\n").at(-1);
    throw new Error(quote ? `${message} ${lastLine}` : message, { cause });
  };
}
