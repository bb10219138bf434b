"""What a deck's file takes from a chapter, and the faults that stop it."""

import json

import pytest
from livebook.decks import deck_page
from livebook.decks.authored import words_in
from livebook.decks.material import Shelf
from livebook.decks.slide import parsed


def formula(tex, label=""):
    tex = f'<div class="formula"><span class="math block">{tex}</span></div>'
    return f'<div class="equation" id="equation-{label}">{tex}</div>'


def script(**data):
    return f'<script type="application/json">{json.dumps(data)}</script>'


PANELS = [{"title": "", "x": {"label": "toss"}, "y": {"label": y}} for y in ("weight", "regret")]
VERDICTS = {"Yes": {"correct": False}, "No": {"correct": True}}
ROWS = r"\begin{aligned} a &amp;= \frac{b}{2} &amp;&amp; c \\ &amp;= d \\ &amp;= e . \end{aligned}"
COINS = f"""<section><h1><span class="section-number">7. </span>Coins</h1>
<p>A coin’s <em>chance</em> is\nfixed.</p>{formula("p = 1 ,", "sure")}<p>A coin has two sides.</p>
<ol><li><p>Toss it.</p></li><li><p>Look at it.</p></li><li><p>Pay up.</p></li></ol>
<table><tr><td><p>heads</p></td></tr></table><p><img alt="A penny" src="../../_images/a.png"></p>
<div class="statement" id="fair"><p class="admonition-title"><span class="caption-number">Lemma 7.1
</span></p><section><p>Suppose this;</p><p>Then that.</p><p class="provenance">Source: us.</p>
</section></div>
<div class="argument of-fair"><p><strong>Proof.</strong> A coin falls.</p>{formula(ROWS)}</div>
<div class="argument of-fair"><p><strong>Proof.</strong> It has come to rest.</p></div>
<div class="cell"><div class="runnable" id="cell-coins-abc">{script(source="one = 1\ntwo = 2")}
<div class="cell_output"><pre>first\nsecond\nthird</pre></div>
<div class="static-chart">{script(chart={"note": "", "panels": PANELS})}</div></div></div>
<div class="check" id="check-it"><p>Is it? Decide, and then move <b>it</b> to 0.4.</p>
<div class="checker">{script(options=list(VERDICTS), verdicts=VERDICTS)}</div>
<details><div class="sd-card-body"><p>Because so.</p><p>Answer: No</p></div></details></div>
</section>"""
TITLE = "# Coins\nNotes (1 min): Hello.\n"


@pytest.fixture
def build(tmp_path):
    cells = [{"cell_type": "markdown", "source": ["# Dice"]}]
    (tmp_path / "dropped.ipynb").write_text(json.dumps({"cells": cells}))

    def build(text, name="coins"):
        page, faults = deck_page(name, text, Shelf({"coins": COINS}, tmp_path), "0")
        return parsed(page).select("section"), faults

    return build


def with_slide(body):
    return f"{TITLE}## A point\n{body}\nNotes (2.5 min): Say it."


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("@statement fair", "Lemma 7.1 Suppose this; Then that."),
        ('@statement fair "Suppose"', "Lemma 7.1 Suppose this"),
        ('@proof fair "Then"', "Lemma 7.1 Then that. Proof"),
        ('@text "coin\'s *chance* is fixed"', "A coin’s chance is fixed."),
        ('@text "A coin" in proof fair', "A coin falls."),
        ('@text "It has" in proof fair', "It has come to rest."),
        ('@text "Look" to "Pay"', "Look at it. Pay up."),
        ('@table "heads"', "heads"),
        ('@output abc "second" to "third"', "second third"),
        ('@code abc "two"', "two = 2"),
        ("@question check-it from coins", "Is it? Yes No"),
        ("@answer check-it", "Answer: No"),
        ("[Chapter](coins.ipynb) has [](coins.ipynb#fair).", "Chapter 7 has Lemma 7.1 ."),
    ],
)
def test_an_inclusion_takes_just_what_it_names(build, line, shown):
    (_, slide), faults = build(with_slide(line))
    assert faults == []
    words = slide.select_one(".content").get_text(" ").replace(".", " .").split()
    assert words == shown.replace(".", " .").split()


def test_formulas_pictures_and_panels(build):
    lines = '@equation sure\n@formula "p=1"\n@picture "penny"\n@figure abc panel "regret"'
    (_, slide), faults = build(with_slide(lines))
    assert faults == []
    assert [tex.text.strip() for tex in slide.select("annotation")] == ["p = 1", "p = 1"]
    assert slide.img["src"] == "../_images/a.png"
    assert slide.select_one(".static-chart")["data-panels"] == "[1]"


def test_steps_rows_and_answers_come_in_the_order_of_the_slide(build):
    (_, slide), _ = build(with_slide('Now\n...\n@formula "aligned" by rows\n...\n@check check-it'))
    clicks = {}
    for step in slide.select(".fragment:not(.step)"):
        index = step["data-fragment-index"]
        clicks[index] = clicks.get(index, "") + step.text.strip()
    assert clicks == {"1": "=d", "2": "=e", "4": "No"}
    assert slide["data-timing"] == "150"
    assert slide.aside.get_text(" ", strip=True).startswith(
        "2.5 min, to minute 3.5 Say it. Because"
    )


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (with_slide("@statement fiar"), 4, "called 'fiar' (is it 'fair'?)"),
        (with_slide('@text "A coin"'), 4, 'more than one paragraph has "A coin"'),
        (with_slide('@formula "q"'), 4, 'no displayed formula has "q"'),
        (with_slide('@text "Pay" to "Look"'), 4, '"Look" comes before "Pay"'),
        (with_slide('@figure abc panel "toss"'), 4, "more than one panel"),
        (with_slide("@equation sure by rows"), 4, "only an 'aligned'"),
        (with_slide("@statement fair by rows"), 4, "cannot take 'by rows'"),
        (with_slide("@statement fair from coin"), 4, "no chapter 'coin'"),
        (with_slide("@theorem fair"), 4, "no inclusion"),
        (with_slide("@table"), 4, "needs a phrase"),
        (with_slide("See chapter 7."), 4, "another edition"),
        (with_slide("![A penny](a.png)"), 4, "@picture"),
        (with_slide(r"$\nonsense$"), 3, "nonsense"),
        (with_slide("word " * 75 + "\n@statement fair"), 3, "81 words"),
        (f"{TITLE}##\nNotes (1 min): Hello.", 3, "no title"),
        (f"{TITLE}## A point\nWords.", 3, "no notes"),
        (f"{TITLE}## A point\nNotes: Hello.", 3, "no time"),
        (f"{TITLE}@statement fair", 1, "notes must come last"),
        (TITLE * 31, 61, "31 slides"),
        ("Words.", 1, "starts with its title"),
    ],
)
def test_a_fault_is_named_with_its_line(build, text, line, cause):
    (fault,) = build(text)[1]
    assert fault.line == line
    assert cause in fault.message


def test_a_deck_at_its_limits_passes(build):
    assert build(TITLE * 28 + with_slide("word " * 80))[1] == []
    markup = '<p>A <b>b</b>ig <span class="math">x + y</span> – so</p><p>two</p><pre>no no</pre>'
    assert words_in(markup) == 5


def test_a_dropped_chapter_takes_only_its_own_slides(build):
    kept = with_slide("@statement fair from coins\nSee [chapter](dropped.ipynb).")
    slides, faults = build(
        f"{kept}\n## Gone\n@statement lost from dropped\nNotes (1 min): No.", "all"
    )
    assert faults == []
    assert [slide.h2.text for slide in slides[1:]] == ["A point"]
    assert "See the chapter “Dice” (in the full edition)." in slides[1].text
    assert "from CHAPTER" in build(with_slide("@statement fair"), "all")[1][0].message
