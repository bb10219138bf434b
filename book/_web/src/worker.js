// Python, off the page's thread. The first message brought this code, and the second brings lib.
// Every later one is a request.
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { inflate, startPython } from "./python.js";

globalThis.serve = async ({ wasm, lock, files }) => {
  const library = new Promise((resolve) => (onmessage = ({ data }) => resolve(data)));
  // Pyodide fetches its own files: the program, and a zip of the standard library that we do without.
  globalThis.fetch = async (url) =>
    new Response(String(url).endsWith("pyodide.asm.wasm") ? inflate(wasm) : "", { headers: { "Content-Type": "application/wasm" } });
  const python = await startPython(files, library, { lockFileContents: lock, indexURL: "engine://book/", createPyodideModule });
  const respond = python.pyimport("lib.page").respond_in_json;
  onmessage = ({ data }) => {
    try {
      postMessage({ reply: respond(data, (news) => postMessage({ news })) });
    } catch (error) {
      postMessage({ crash: String(error) });
    }
  };
  postMessage({ ready: true });
};
