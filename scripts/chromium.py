"""Find a Chromium for the PDF and the tests. Run as a script, it installs one if there is none."""

import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import Browser, Playwright

# The shell is Chromium without its windows, each of which takes a second of CPU to open unseen.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")


def is_snap(program: str) -> bool:
    """A snap is a link to the program `snap`, or on Ubuntu a script that starts such a link."""
    with open(program, "rb") as file:
        start = file.read(8192)
    return Path(program).resolve().name == "snap" or (start[:2] == b"#!" and b"/snap/bin" in start)


def installed() -> str | None:
    """The browser named by $CHROMIUM, or one on the PATH. None leaves it to Playwright."""
    if chosen := os.environ.get("CHROMIUM"):
        program = shutil.which(chosen)
        if program is None:
            sys.exit(f"CHROMIUM is {chosen}, but there is no such program.")
        if is_snap(program):
            sys.exit(
                f"CHROMIUM is {chosen}, a snap, which cannot read hidden or temporary folders. "
                "Unset it to use Playwright's own browser."
            )
        return program
    found = filter(None, map(shutil.which, NAMES))
    return next((program for program in found if not is_snap(program)), None)


def launch(playwright: Playwright) -> Browser:
    quiet = ["--disable-background-networking", "--disable-component-update"]
    # The shell would round each letter's width to a whole pixel, which spaces a PDF unevenly.
    arguments = [*quiet, "--font-render-hinting=none"]
    return playwright.chromium.launch(executable_path=installed(), args=arguments)


def install() -> None:
    # Root with apt is usually a bare container, which lacks the libraries that Chromium needs too.
    container = shutil.which("apt-get") and os.geteuid() == 0
    # Ubuntu packages Chromium only as a snap.
    if container and platform.freedesktop_os_release()["ID"] == "debian":
        subprocess.run(["apt-get", "update", "-qq"], check=True)
        subprocess.run(["apt-get", "install", "-y", "-qq", NAMES[0]], check=True)
        return
    command = [sys.executable, "-m", "playwright", "install", "chromium"]
    if subprocess.run([*command, "--with-deps"] if container else command).returncode:
        sys.exit("Chromium is missing. Install it, or set CHROMIUM to the path of Chrome.")


if __name__ == "__main__" and not installed():
    install()
