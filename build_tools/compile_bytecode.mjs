// Usage: node compile_bytecode.mjs JOBS, where JOBS is a JSON list of [folder, options].
// Bytecode belongs to one version of Python, so the Python that will load it must write it.
import { loadPyodide } from "../web/node_modules/pyodide/pyodide.mjs";

const pyodide = await loadPyodide();
const compileDir = pyodide.pyimport("compileall").compile_dir;
// Installing a file changes its date, which must not make its bytecode look stale.
const unchecked = pyodide.pyimport("py_compile").PycInvalidationMode.UNCHECKED_HASH;

for (const [index, [folder, options]] of JSON.parse(process.argv[2]).entries()) {
  const mount = `/sources/${index}`;
  pyodide.mountNodeFS(mount, folder);
  if (!compileDir.callKwargs(mount, { quiet: 1, invalidation_mode: unchecked, ...options })) {
    process.exit(1);
  }
}
