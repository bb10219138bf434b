// A part of the engine is a classic script, the only kind of file that a page opened from disk may load.
import { readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { loadPyodide } from "pyodide";

export const deflate = (bytes) => gzipSync(bytes, { level: 9 }).toString("base64");

/** Bytecode must come from the page's own version of Python, so precompile.py runs in that. */
export async function precompile(job, inputs) {
  const python = await loadPyodide();
  python.runPython(readFileSync("precompile.py", "utf8"));
  const files = python.toPy(Object.fromEntries(Object.entries(inputs).map(([name, path]) => [name, new Uint8Array(readFileSync(path))])));
  return python.globals.get(job)(files).toJs({ dict_converter: Object.fromEntries });
}

/** Files by their paths, in the form that src/python.js unpacks. */
export const archive = (files) => ({
  sizes: Object.fromEntries(Object.entries(files).map(([name, bytes]) => [name, bytes.length])),
  contents: deflate(Buffer.concat(Object.values(files))),
});

export const writePart = (folder, name, part) => writeFileSync(`${folder}/${name}.js`, `bookProvide("${name}", ${JSON.stringify(part)});\n`);
