"""Building a copy of the book, as its new author would."""

import os
import subprocess
import sys
from pathlib import Path

KERNEL = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
BUILD = [Path(sys.executable).with_name("jupyter-book"), "build", "."]


def inside(folder):
    environment = os.environ | {"PYTHONPATH": str(folder), "PYTHONUNBUFFERED": "1"}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    return {"cwd": folder, "env": environment, "text": True, **pipes}


def run(folder, *command):
    return subprocess.run(command, **inside(folder))


def build(folder):
    return run(folder, *BUILD)
