// Starts Python from the archives that the build packed.
import { loadPyodide } from "pyodide";

const HOME = "/lib/python3.14";

function decode(base64) {
  // Five times as quick, but newer than the oldest browsers that the book supports.
  if (Uint8Array.fromBase64) return Uint8Array.fromBase64(base64);
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

export const inflate = (base64) => new Response(decode(base64)).body.pipeThrough(new DecompressionStream("gzip"));

/** Each file is a view of one buffer. Python imports these sooner than it would from a zip. */
async function install(FS, { sizes, contents }) {
  const bytes = new Uint8Array(await new Response(inflate(contents)).arrayBuffer());
  const folders = new Set(Object.keys(sizes).map((name) => name.replace(/[^/]*$/, "")));
  for (const folder of folders) FS.mkdirTree(`${HOME}/${folder}`);
  let end = 0;
  for (const [name, size] of Object.entries(sizes)) {
    FS.writeFile(`${HOME}/${name}`, bytes.subarray(end, (end += size)), { canOwn: true });
  }
}

/** `library` may be a promise, as it can arrive while Python and NumPy start. */
export async function startPython(files, library, options) {
  const python = await loadPyodide({ env: { PYTHONPATH: HOME }, fsInit: (FS) => install(FS, files), ...options });
  // What these imports make lasts as long as the worker, so the collector need never look at it.
  python.runPython("import gc; gc.disable(); import numpy");
  await install(python.FS, await library);
  python.runPython("import importlib; importlib.invalidate_caches(); import lib.page; gc.freeze(); gc.enable()");
  return python;
}
