import { defineConfig } from "vite";

export default defineConfig({
  // Relative addresses let the site live under any path of any host.
  base: "./",
  build: { target: "es2022", emptyOutDir: true },
  worker: {
    format: "es",
    // Pyodide names Node's modules on paths that a browser never takes.
    rolldownOptions: { external: [/^node:/, "ws"] },
  },
});
