"""Print the benchmark's tables: `python -m benchmarks [section ...]`."""

import importlib
import sys

for section in sys.argv[1:] or ["library", "scaling", "pages", "engine", "lab", "build"]:
    print(f"\n## {section.title()}\n")
    print("| What | Ours | Beside |\n|---|---|---|")
    for row in importlib.import_module(f"benchmarks.{section}").rows():
        print(row, flush=True)
