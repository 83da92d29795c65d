"""Chapter 17's demo as its user meets it: on Fashion-MNIST, and on pictures of their own."""

import re
import struct
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from checkout import run, succeeds
from programs import built_program

FASHION = Path("/usr/share/datasets/fashion-mnist")


@pytest.fixture(scope="session")
def program():
    return built_program("demo-17-convolution")


@pytest.fixture
def demo(program, tmp_path):
    return lambda line: run(program, *line.split(), cwd=tmp_path)


def write_stripes(folder, height, width, mislabelled=0):
    """Class 0 has level stripes and class 1 upright ones. Some test labels may be wrong."""
    labels = np.arange(65) % 2  # the last batch of 64 holds one picture
    pictures = 255 * (np.indices((height, width)) % 2)[labels]
    for part, wrong in [("train", 0), ("t10k", mislabelled)]:
        given = labels ^ (np.arange(65) < wrong)
        for name, numbers in [("images-idx3", pictures), ("labels-idx1", given)]:
            header = struct.pack(f">HBB{numbers.ndim}I", 0, 8, numbers.ndim, *numbers.shape)
            (folder / f"{part}-{name}-ubyte").write_bytes(header + numbers.astype("u1").tobytes())


def accuracy(output):
    return float(re.search(r"accuracy: ([\d.]+)", output)[1])


@pytest.mark.skipif(not FASHION.is_dir(), reason="Fashion-MNIST is not installed")
def test_it_reaches_91_per_cent_on_fashion_mnist(demo):
    assert accuracy(succeeds(demo(""))) >= 91


@pytest.mark.parametrize("mislabelled", [0, 2])
def test_it_shows_only_real_mistakes(demo, tmp_path, mislabelled):
    write_stripes(tmp_path, 11, 14, mislabelled)
    output = succeeds(demo("--data . --epochs 30 --svg seen.svg"))
    assert "will not be overwritten" in demo("--data . --svg seen.svg").stdout
    assert accuracy(output) == round(100 - 100 * mislabelled / 65, 1)
    assert output.count("label: ") == mislabelled
    drawing = ElementTree.parse(tmp_path / "seen.svg").getroot()
    assert "".join(drawing.itertext()).count("label: ") == mislabelled


def test_it_refuses_tiny_pictures_and_spares_other_files(demo, tmp_path):
    write_stripes(tmp_path, 7, 20)
    for line, says in [("", "at least [8, 8]"), ("--svg t10k-labels-idx1-ubyte", "not an SVG")]:
        result = demo(f"--data . {line}")
        assert result.returncode == 2
        assert says in result.stdout
