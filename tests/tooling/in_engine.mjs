// Runs the Python on standard input in the packed engine. Usage: node in_engine.mjs <static>
import { readFileSync } from "node:fs";
import { devNull } from "node:os";
import { text } from "node:stream/consumers";
import { startPython } from "../../book/_web/src/python.js";

const provided = (name) => new Function("bookProvide", `return ${readFileSync(`${process.argv[2]}/${name}.js`)}`)((_, value) => value);

const python = await startPython(provided("engine").files, provided("library"), { stdLibURL: devNull, stdout: console.log });
try {
  python.runPython(await text(process.stdin));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
