import { defineConfig } from "vite";
import { VitePWA } from "vite-plugin-pwa";
import runtime from "./src/generated/runtime.json" with { type: "json" };

export default defineConfig({
  // Relative addresses let the site live under any path of any host.
  base: "./",
  build: { target: "es2022", emptyOutDir: true },
  plugins: [
    VitePWA({
      injectRegister: false,
      manifest: false,
      workbox: {
        globPatterns: ["**/*.{html,js,css,svg}", "**/inter-{latin,greek}-wght*.woff2"],
        // The build copies these in afterwards. Their paths hold their hashes.
        additionalManifestEntries: Object.values(runtime.files).map(({ path }) => ({
          url: path,
          revision: null,
        })),
        ignoreURLParametersMatching: [/./],
        inlineWorkboxRuntime: true,
        navigateFallback: null,
      },
    }),
  ],
  worker: {
    format: "es",
    // Pyodide names Node's modules on paths that a browser never takes.
    rolldownOptions: { external: [/^node:/, "ws"] },
  },
});
