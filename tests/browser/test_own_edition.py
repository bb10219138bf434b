"""The guide to making your own edition, followed in a fresh copy, and what stops a build."""

import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import nbformat
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from PIL import Image
from playwright.sync_api import expect

from scripts.fresh_copy import fresh_copy
from tests.browser.edition import BUILD, KERNEL, build, inside, run
from tests.browser.room import faults_of, open_deck
from tests.browser.site import press, settled
from tests.notebooks import ROOT, prose_of

GUIDE = re.findall(r"```(\w+)\n(.*?)\n```", (ROOT / "docs/your-own-edition.md").read_text(), re.S)
NEW = "book/chapters/21-streaks.ipynb"


def kill_build_at(folder, stage):
    with subprocess.Popen(BUILD, start_new_session=True, **inside(folder)) as process:
        assert any(stage in line for line in process.stdout)
        os.killpg(process.pid, signal.SIGKILL)


def write_chapter(folder, blocks):
    makers = {"markdown": new_markdown_cell, "python": new_code_cell}
    cells = [makers[kind](text) for kind, text in blocks if kind in makers]
    nbformat.write(new_notebook(cells=cells, metadata=KERNEL), folder / NEW)


def write_contents(folder, root, *chapters):
    lines = ["format: jb-book", f"root: {root}", "parts:", "  - caption: Mine", "    numbered: 1"]
    (folder / "_toc.yml").write_text("\n".join([*lines, "    chapters:", *chapters]))


def wrong_numbers(site, numbers):
    """The chapter numbers on any page that are not in a link to the chapter that has them."""
    wrong, seen = [], 0
    for path in site.glob("book/**/*.html"):
        article = BeautifulSoup(path.read_text(), "html.parser").article
        for text in article(string=re.compile(r"[Cc]hapters?\s\d|^\d+$")):
            link = text.find_parent("a", class_="internal")
            chapter = link and re.search(r"(\d\d-[\w-]+)\.html", link["href"])
            if chapter or not text.isdigit():
                seen += 1
                number = int(re.search(r"(?:hapters?\s|^)(\d+)", text)[1])
                if not chapter or numbers.get(chapter[1]) != number:
                    wrong.append((path.name, str(text)))
    assert seen
    return wrong


def test_following_the_guide(copy, page):
    dropped = re.compile(r"book/chapters/(?!1[01]-)")
    contents = (copy / "_toc.yml").read_text()
    # Dropping a whole part takes its heading too.
    emptied = re.compile("chapters/(0|13|17)|practice/")
    parts = [part for part in re.split(r"(?=  - caption)", contents) if not emptied.search(part)]
    lines = [line for line in "".join(parts).splitlines() if not dropped.search(line)]
    lines.insert(lines.index("  - caption: Reference"), dict(GUIDE)["yaml"])
    (copy / "_toc.yml").write_text("\n".join(lines))
    write_chapter(copy, GUIDE)
    assert run(copy, sys.executable, "scripts/refresh.py", NEW).returncode == 0
    result = build(copy)
    assert result.returncode == 0, result.stdout

    site = copy / "_build/html"
    page.goto((site / "book/chapters/11-varying-rate.html").as_uri())
    expect(page.locator("article")).to_contain_text("Chapter 1 showed how")
    title = prose_of(ROOT / "book/chapters/12-constant.ipynb").splitlines()[0].removeprefix("# ")
    expect(page.locator("article")).to_contain_text(f"The chapter “{title}” (in the full edition)")
    assert wrong_numbers(site, {"10-experts": 1, "11-varying-rate": 2, "21-streaks": 3}) == []
    problems = nbformat.read(site / "problems" / Path(NEW).name, as_version=4)
    assert [cell for cell in problems.cells if re.search('"111"|1/8|do not add', cell.source)] == []

    # A change to the prose alone is built from the cached run, and one to `lib` reaches the page.
    (copy / NEW).write_text((copy / NEW).read_text().replace("should you wait", "must you wait"))
    assert "Executing notebook" not in (result := build(copy)).stdout
    assert result.returncode == 0, result.stdout
    with (copy / "lib/__init__.py").open("a") as library:
        library.write("\nBernoulli.prob = lambda self, x: self.predict()[1] / 2\n")
    assert build(copy).returncode == 0

    page.goto((site / NEW).with_suffix(".html").as_uri())
    root = page.locator("#explore-streaks")
    assert "0.250" in root.locator("img").get_attribute("alt")
    root.get_by_label("Chance of heads").press("End")
    assert settled(root)["note"] == "Three in a row: 0.350."
    page.get_by_label("Your answer").fill("1/4")
    press(page.locator("#ex-streak-of-three"), "Check")
    expect(page.locator(".verdict")).to_contain_text("✓")
    assert (site / "slides/21-streaks.html").exists()

    # A chapter dropped after a build leaves no page, handout, link, chart or still behind.
    still = site / "_images" / Path(root.locator("img").get_attribute("src")).name
    assert still.exists()
    (copy / "_toc.yml").write_text("\n".join(line for line in lines if "21-streaks" not in line))
    assert build(copy).returncode == 0
    assert list(site.rglob("*streaks*")) == []
    assert [path for path in site.rglob("*.html") if b"21-streaks" in path.read_bytes()] == []
    assert not still.exists()
    assert (site / "solutions/11-varying-rate.ipynb").exists()


def test_faults_fail_the_build_every_time(copy):
    (copy / "start.md").write_text("# Start")
    write_contents(copy, "start", dict(GUIDE)["yaml"], "      - file: book/chapters/missing")
    claim = ":::{prf:lemma} Unfounded\n:label: unfounded\n\n$\\nonsense$\n\nSource: none.\n:::"
    blocks = [(kind, text.replace("np.arange(1, 11)", "LENGTHS")) for kind, text in GUIDE]
    blocks.insert(4, ("python", "LENGTHS = range(1, 11)"))
    write_chapter(copy, [*blocks, ("markdown", claim)])
    causes = ["chapters/missing", "has no proof", "has no experiment", "nonsense", "LENGTHS"]
    for result in (build(copy), build(copy)):
        assert result.returncode != 0
        assert [cause for cause in causes if cause not in result.stdout] == []

    write_contents(copy, "start", dict(GUIDE)["yaml"])
    write_chapter(copy, [("markdown", "# Streaks"), ("python", "assert 1 + 1 == 3")])
    result = build(copy)
    assert result.returncode != 0
    assert "1 + 1 == 3" in result.stdout


def test_a_build_killed_at_each_stage_ends_as_one_left_alone(tmp_path):
    alone, killed = (fresh_copy(tmp_path / name) for name in ("alone", "killed"))
    for folder in (alone, killed):
        (folder / "start.md").write_text("# Start")
        write_contents(folder, "start", dict(GUIDE)["yaml"])
    write_chapter(alone, GUIDE)
    (killed / NEW).write_bytes((alone / NEW).read_bytes())
    (killed / "_build/web/bundle.stamp").unlink()
    for stage in ("making the browser's", "Executing notebook", "writing output"):
        kill_build_at(killed, stage)

    sites = []
    for folder in (alone, killed):
        result, site = build(folder), folder / "_build/html"
        assert result.returncode == 0, result.stdout
        # Sphinx's own `.buildinfo` depends on the folder's name.
        files = (path for path in site.rglob("[!.]*") if path.is_file())
        sites.append({path.relative_to(site): path.read_bytes() for path in files})
    assert Path(NEW).with_suffix(".html") in sites[0]
    assert [name for name in sites[0] | sites[1] if sites[0].get(name) != sites[1].get(name)] == []


def test_a_lecturers_own_chapter_gets_a_deck_and_then_has_one_written(copy, projector):
    chapter = copy / "book/chapters/mine.ipynb"
    Image.new("RGB", (1600, 1200), "teal").save(chapter.with_name("penny.png"))
    definition = ":::{prf:definition} Run\n:label: run\n\nA run has $n$ heads.\n:::"
    cells = [
        new_markdown_cell(
            f"# Mine\n\nWelcome.\n\n## Runs\n\n{definition}\n\n![A penny](penny.png)"
        ),
        new_code_cell("import matplotlib.pyplot as plt"),
        new_markdown_cell("## A curve"),
        new_code_cell("plt.plot([1, 4, 9]);", metadata={"tags": ["key:curve"]}),
    ]
    nbformat.write(new_notebook(cells=cells, metadata=KERNEL), chapter)
    (copy / "start.md").write_text("# Start")
    contents = "format: jb-book\nroot: start\nchapters:\n  - file: book/chapters/mine"
    (copy / "_toc.yml").write_text(contents)

    assert (result := build(copy)).returncode == 0, result.stdout
    open_deck(projector, deck := copy / "_build/html/slides/mine.html")
    expect(projector.locator("h1, h2")).to_have_text(["Mine", "Runs", "Runs", "A curve"])
    expect(projector.locator("section:has(.statement)")).to_contain_text("A run has")
    expect(projector.locator(".picture img")).to_have_count(2)
    assert faults_of(projector) == []

    script = '# Mine\nNotes (1 min): Go.\n## Look\n@figure curve\n@picture "{}"\nNotes (1 min): So.'
    chapter.with_suffix(".deck.md").write_text(script.format("pound"))
    for result in (build(copy), build(copy)):
        assert result.returncode != 0
        assert re.search(r'mine.deck.md:5: .*no picture has "pound"', result.stdout)
    chapter.with_suffix(".deck.md").write_text(script.format("penny"))
    assert (result := build(copy)).returncode == 0, result.stdout
    open_deck(projector, deck)
    expect(projector.locator("section:has-text('Look') img")).to_have_count(2)
    assert faults_of(projector) == []
