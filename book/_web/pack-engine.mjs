// Packs the worker, Python and its packages. Usage: node pack-engine.mjs <folder> <wheel>...
import { readFileSync } from "node:fs";
import { build } from "esbuild";
import { archive, deflate, precompile, writePart } from "./packing.mjs";

const [folder, ...wheels] = process.argv.slice(2);
const files = await precompile("engine", { ...wheels });

const worker = await build({
  entryPoints: ["src/worker.js"],
  external: ["node:*", "ws"],
  format: "iife",
  define: { "import.meta.url": '"engine://book/"' },
  banner: { js: '"use strict";' },
  bundle: true,
  minify: true,
  write: false,
});

writePart(folder, "engine", {
  worker: worker.outputFiles[0].text,
  lock: { info: JSON.parse(readFileSync("node_modules/pyodide/pyodide-lock.json")).info, packages: {} },
  wasm: deflate(readFileSync("node_modules/pyodide/pyodide.asm.wasm")),
  files: archive(files),
});
