import { engine, startEngine } from "./client";

/** Python's progress while it loads, and the reason and a retry if it fails. */
export function EngineStatus() {
  const status = engine.value;
  if (status.state === "loading") {
    return (
      <label class="loading">
        <span>{status.stage}…</span>
        <progress value={status.fraction} />
      </label>
    );
  }
  if (status.state === "failed") {
    return (
      <div class="notice problem" role="alert">
        <p>
          <strong>The simulator is not running.</strong> {status.reason}
        </p>
        <button onClick={startEngine}>Retry</button>
      </div>
    );
  }
  return status.simd ? null : (
    <p class="notice" role="status">
      This browser has no WebAssembly SIMD, so plain NumPy is doing the work. The results are the
      same, but they take minutes instead of seconds.
    </p>
  );
}
