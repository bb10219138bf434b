"""The page's compressors and this machine's may be other builds, whose sizes differ a little."""

import bz2
import lzma
import zlib
from compression import zstd
from contextlib import contextmanager

import pytest

COMPRESSORS = {"zlib": zlib, "zstd": zstd, "lzma": lzma, "bz2": bz2}


def sizes_in(chart):
    """What a chart gives for each compressor, in a row of its table or as a bar."""
    rows = chart.get("table", {}).get("rows", [])
    sizes = {row[0]: int(row[1].replace(",", "")) for row in rows if row[0] in COMPRESSORS}
    for panel in chart["panels"]:
        for place, name in panel["x"]["ticks"] or []:
            if name in COMPRESSORS:
                sizes[name] = round(panel["marks"][0]["y"][place])
    return sizes


def making(size, compress):
    def nearly_the_same(*arguments):
        assert size == pytest.approx(len(compress(*arguments)), rel=0.02, abs=4)
        return bytes(size)

    return nearly_the_same


@contextmanager
def compressing_as_in(chart):
    """Native Python gets the page's sizes if they are near its own, so all else can be exact."""
    with pytest.MonkeyPatch.context() as patch:
        for name, size in sizes_in(chart).items():
            patch.setattr(COMPRESSORS[name], "compress", making(size, COMPRESSORS[name].compress))
        yield
