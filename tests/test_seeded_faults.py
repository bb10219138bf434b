"""Each seeded fault still has its one place in the code, and a chapter to catch it."""

import pytest

seeded_faults = pytest.importorskip("scripts.seeded_faults")  # the mutants' folder has no scripts


@pytest.mark.parametrize("fault", seeded_faults.FAULTS, ids=lambda fault: fault.name)
def test_a_fault_has_one_place(fault):
    source = (seeded_faults.ROOT / "lib" / f"{fault.module}.py").read_text("utf-8")
    assert source.count(fault.right) == 1
    assert len(list(seeded_faults.ROOT.glob(f"book/chapters/{fault.chapter}*.ipynb"))) == 1
