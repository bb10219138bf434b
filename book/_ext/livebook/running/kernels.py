"""Runs a notebook in a Jupyter kernel of its own, which starts quickly.

Imports take a second of each kernel's start. Where `multiprocessing` has a fork server, that does
them once for all kernels. Elsewhere each kernel is spawned, and does them itself.
"""

import multiprocessing
import os
import threading
from pathlib import Path
from typing import Any

from jupyter_client.manager import AsyncKernelManager
from jupyter_client.provisioning.local_provisioner import LocalProvisioner
from nbclient import NotebookClient
lazy from ipykernel.kernelapp import IPKernelApp

# Not pandas, which asks as it is imported whether it is in a notebook.
PRELOADED = ["ipykernel.kernelapp", "ipykernel.debugger", "ipywidgets", "matplotlib.pyplot", "lib"]
ENVIRONMENT = {
    # A kernel would choose this itself, but after matplotlib has been imported.
    "MPLBACKEND": "module://matplotlib_inline.backend_inline",
    "PYDEVD_DISABLE_FILE_VALIDATION": "1",
    # Each core has a kernel already.
    "OPENBLAS_NUM_THREADS": "1",
}


def prepare() -> None:
    """Call this before the first notebook is run."""
    os.environ.update(ENVIRONMENT)
    multiprocessing.set_forkserver_preload(["__main__", __name__, *PRELOADED])


def _end_with_parent() -> None:
    parent: Any = multiprocessing.parent_process()
    parent.join()
    os._exit(1)


def _serve(arguments: list[str], folder: str) -> None:
    threading.Thread(target=_end_with_parent, daemon=True).start()
    os.chdir(folder)
    # At any lower level it prints a banner.
    IPKernelApp.launch_instance([*arguments, "--log-level=CRITICAL"])


class _Process(multiprocessing.Process):
    """With the parts of `Popen` by which Jupyter minds a kernel."""

    stdin = stdout = stderr = None

    def poll(self) -> int | None:
        return self.exitcode

    wait = poll  # Jupyter waits by polling first

    def send_signal(self, number: int) -> None:
        if self.pid and self.is_alive():
            os.kill(self.pid, number)


class _Provisioner(LocalProvisioner):
    process: Any

    async def launch_kernel(self, cmd: list[str], **options: Any) -> Any:
        self.process = _Process(target=_serve, args=(cmd[cmd.index("-f") :], options["cwd"]))
        self.process.start()
        return self.connection_info


class _Manager(AsyncKernelManager):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.provisioner = _Provisioner(parent=self, kernel_spec=self.kernel_spec)


def execute(notebook: Any, folder: Path, **options: Any) -> None:
    """Fills in the notebook's outputs. The options are those of nbclient."""
    resources = {"metadata": {"path": str(folder)}}
    NotebookClient(
        notebook,
        kernel_manager_class=_Manager,
        resources=resources,
        record_timing=False,
        # A line may arrive in pieces, between which MyST-NB would break it.
        coalesce_streams=True,
        **options,
    ).execute()


def kill_all() -> None:
    for process in multiprocessing.active_children():
        if isinstance(process, _Process):
            process.kill()
