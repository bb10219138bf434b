"""The build's kernels behave as Jupyter's own do, however their processes start."""

import multiprocessing
import os
from unittest import mock

import pytest
from jupyter_cache import get_cache
from jupyter_cache.base import CacheBundleIn
from livebook.running import ahead, kernels
from nbclient.exceptions import CellExecutionError, DeadKernelError
from nbformat.v4 import new_code_cell, new_notebook


@pytest.fixture(autouse=True)
def prepared():
    method = multiprocessing.get_start_method()
    with mock.patch.dict(os.environ):
        kernels.prepare()
        yield
    multiprocessing.set_start_method(method, force=True)


def outputs(folder, *sources):
    notebook = new_notebook(cells=list(map(new_code_cell, sources)))
    kernels.execute(notebook, folder)
    return [cell.outputs for cell in notebook.cells]


@pytest.mark.parametrize("method", [None, "spawn"])
def test_a_notebook_draws_and_imports_from_its_folder(tmp_path, method):
    multiprocessing.set_start_method(method, force=True)
    (tmp_path / "beside.py").write_text("answer = 42")
    draw = "import matplotlib.pyplot as plt\nplt.plot([1, 2]);"
    (printed,), (drawn,) = outputs(tmp_path, "import beside\nprint(beside.answer)", draw)
    assert printed.text == "42\n"
    assert "image/png" in drawn.data


def test_a_line_printed_in_pieces_stays_whole(tmp_path):
    ((printed,),) = outputs(tmp_path, "print('one', end=' ', flush=True)\nprint('line')")
    assert printed.text == "one line\n"


def test_no_notebook_sees_what_another_did(tmp_path):
    source = "import lib, numpy\nprint(hasattr(lib, 'mark'), numpy.random.random())\nlib.mark = 1"
    first, second = (outputs(tmp_path, source)[0][0].text.split() for _ in range(2))
    assert first[0] == second[0] == "False"
    assert first[1] != second[1]


@pytest.mark.parametrize(
    ("source", "error"),
    [("1 / 0", CellExecutionError), ("import os\nos._exit(1)", DeadKernelError)],
)
def test_a_failure_is_raised(tmp_path, source, error):
    with pytest.raises(error):
        outputs(tmp_path, source)


def test_a_run_that_was_half_saved_does_not_count(tmp_path):
    cache, notebook = get_cache(tmp_path), new_notebook(cells=[new_code_cell("1")])
    for spoil in (lambda file: file.write_text('{"cel'), lambda file: file.unlink()):
        assert not ahead.is_cached(cache, notebook)
        ahead.save(cache, CacheBundleIn(notebook, "one"))
        assert ahead.is_cached(cache, notebook)
        spoil(next(tmp_path.rglob("*.ipynb")))
    assert not ahead.is_cached(cache, notebook)
    ahead.save(cache, CacheBundleIn(notebook, "one"))
    assert ahead.is_cached(cache, notebook)
