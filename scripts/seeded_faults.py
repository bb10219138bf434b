"""Show that the notebooks alone catch mistakes in `lib`: `python -m scripts.seeded_faults`.

Each fault goes into a copy of the library, and one chapter is then run under nbval.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[1]


class Fault(NamedTuple):
    name: str
    chapter: str
    module: str
    right: str
    wrong: str


# fmt: off
FAULTS = [
    Fault("cross-entropy with truth and belief swapped", "00-surprise", "information", "p, q = two_distributions(p, q)", "q, p = two_distributions(p, q)"),
    Fault("Shannon's lengths one bit too long", "00-surprise", "information", "np.ceil(-np.log2(p))", "np.ceil(1 - np.log2(p))"),
    Fault("a letter's context one short", "00-surprise", "letters", "range(memory + 1)", "range(max(memory, 1))"),
    Fault("ln(1/w) in bits", "04", "bounds/expected", "np.abs(np.log(w))", "np.abs(np.log2(w))"),
    Fault("relative entropy in bits", "03", "bayes/divergences", "kl_terms.sum(axis=-1)", "kl_terms.sum(axis=-1) / 0.6931"),
    Fault("Hellinger distance halved", "03", "bayes/divergences", "(root_gap**2).sum(axis=-1)", "(root_gap**2).sum(axis=-1) / 2"),
    Fault("the mixture drops its prior", "04", "bayes/mixture", "log(self.weights)", "log(np.full(count, 1 / count))"),
    Fault("ε for ε²", "04", "bounds/expected", "nats / epsilon / epsilon", "nats / epsilon"),
    Fault("Pinsker's constant", "09", "bounds/expected", "np.sqrt(2 * d)", "np.sqrt(4 * d)"),
    Fault("the middle bound's constant", "07", "bounds/expected", "4 * L + D", "8 * L + D"),
    Fault("the last bound's constant", "07", "bounds/expected", "2 * D + 2 * np", "3 * D + 2 * np"),
    Fault("the crossover without its margin", "07", "bounds/expected", "n / 2 - np.sqrt(n * D / 2)", "n / 2"),
    Fault("λ for λ + 1", "08", "bounds/expected", "(lam + 1) * D", "lam * D"),
    Fault("the threshold swapped", "06", "losses/discrete", "float(false_alarm / (", "float(miss / ("),
    Fault("Hellinger's action unsquared", "06", "losses/scores", "rho[..., 1] ** 2 / (rho**2).sum(axis=-1)", "rho[..., 1]"),
    Fault("the Brier loss not halved", "06", "losses/scores", "squares.sum(axis=-1) / 2", "squares.sum(axis=-1)"),
    Fault("Hoeffding's constant", "10", "bounds/regret", '"width")) ** 2 / 8', '"width")) ** 2 / 4'),
    Fault("the allowance η/4", "11", "bounds/regret", "total_eta) / 8", "total_eta) / 4"),
    Fault("log₂ N for ln N", "11", "bounds/regret", 'np.log(at_least(1, N, "N"))', 'np.log2(at_least(1, N, "N"))'),
    Fault("weights that look ahead", "11", "experts/exponential_weights", "rows, L[:-1])", "rows, L[1:])"),
    Fault("η one round late", "11", "experts/exponential_weights", "eta[rows, None], prior", "self.rates(rounds.n + 1)[1:][rows, None], prior"),
    Fault("the older rate as the default", "11", "rates", "inverse_sqrt(N, 2)", "inverse_sqrt(N, 8**0.5)"),
    Fault("the older bound without 1/η₁", "12", "bounds/regret", "(2 - decay)", "2"),
    Fault("the doubling bound 3% larger", "12", "bounds/regret", "anytime(n, N) / (", "1.03 * anytime(n, N) / ("),
    Fault("exponential weights drop their prior", "13", "experts/exponential_weights", "logs += log(prior)", "pass"),
    Fault("Laplace's pseudocount for KT", "14", "bayes/counting", "__init__(0.5,", "__init__(1,"),
    Fault("AdaHedge's rate doubled", "15", "experts/self_tuning", "self.log_N / G if", "2 * self.log_N / G if"),
    Fault("fixed share shares half as much", "15", "experts/tracking", "(1 - alpha) / w.dot(factor)) + np.array(alpha / N)", "(1 - alpha / 2) / w.dot(factor)) + np.array(alpha / 2 / N)"),
    Fault("the tracking bound pays for one switch more", "15", "bounds/regret", '"switches") + 1) * log_floor', '"switches") + 2) * log_floor'),
    Fault("a wild round counts in full", "16", "experts/combining", "if 0 < 2 * M < B:", "if False:"),
    Fault("an interval's margin that never shrinks", "16", "experts/margins", "((excess > size) - tail)", "(excess > size)"),
    Fault("the balanced prediction leans too far", "17", "experts/aggregating", "** 2, eta)) / 2", "** 2, eta)) / 1.9"),
    Fault("Shtarkov's sum with one symbol too many", "18", "minimax", "(K - 1 + k) /", "(K + k) /"),
    Fault("the capacity's errors in bits", "18", "minimax", "(log_nu - log_xi)).sum(axis=1)", "(log_nu - log_xi)).sum(axis=1) / 0.6931"),
    Fault("the portfolio dealt by KT's rule", "19", "betting", "t, 1, 2))", "t, 0.5, 2))"),
    Fault("a confidence level in bits", "19", "betting", "np.log(level)", "np.log2(level)"),
    Fault("the trained bound without its root", "20", "neural/guarantee", "epsilon + np.sqrt(epsilon / 2)", "epsilon + epsilon / 2"),
    Fault("slopes that do not flow back through the memory", "20", "neural/network", "by_input[t + 1] @ dials.keep.T", "0"),
]
# fmt: on


def nbval_report(fault: Fault) -> str:
    (chapter,) = ROOT.glob(f"book/chapters/{fault.chapter}*.ipynb")
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(ROOT / "lib", Path(folder, "lib"))
        shutil.copy(chapter, folder)
        shutil.copy(ROOT / "book" / "conftest.py", folder)  # so that nbval compares the charts too
        module = Path(folder, "lib", f"{fault.module}.py")
        source = module.read_text("utf-8")
        if source.count(fault.right) != 1:
            raise ValueError(f"{fault.name}: {fault.right!r} must occur once in {fault.module}")
        module.write_text(source.replace(fault.right, fault.wrong), "utf-8")
        command = [sys.executable, "-m", "pytest", "-x", "--nbval", "--nbval-current-env"]
        environment = os.environ | {"PYTHONPATH": folder}
        run = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    return run.stdout


def verdict(fault: Fault) -> str:
    """Only a false assertion or a changed output counts: a fault that crashes proves nothing."""
    report = nbval_report(fault)
    if "Cell outputs differ" in report:
        return "caught by a printed number"
    if "AssertionError" in report:
        return "caught by an assertion"
    return "missed" if re.search(r"= \d+ passed", report) else "crashed"


if __name__ == "__main__":
    # A chapter that fails with no fault would seem to catch every one.
    controls = {fault.chapter: fault._replace(wrong=fault.right) for fault in FAULTS}
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        if set(pool.map(verdict, controls.values())) != {"missed"}:
            sys.exit("A chapter fails with no fault in the library. Run `make test`.")
        verdicts = list(pool.map(verdict, FAULTS))
    for fault, found in zip(FAULTS, verdicts, strict=True):
        print(f"chapter {fault.chapter}, {fault.name}: {found}")
    sys.exit(not all(found.startswith("caught") for found in verdicts))
