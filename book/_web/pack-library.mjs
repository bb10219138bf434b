// Packs lib. Usage: node pack-library.mjs <folder> <root> <file below the root>...
import { archive, precompile, writePart } from "./packing.mjs";

const [folder, root, ...names] = process.argv.slice(2);
const files = await precompile("library", Object.fromEntries(names.map((name) => [name, `${root}/${name}`])));
writePart(folder, "library", archive(files));
