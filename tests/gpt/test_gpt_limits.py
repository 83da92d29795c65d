"""The GPT tool with a huge text, another encoding, Ctrl-C and no standard error."""

import base64
import random
import signal
import sys

import pytest
from checkout import run, succeeds
from gpt_tool import TEXT, TRAIN, figure, refusal
from programs import built_program

# A process starts out with its parent's peak, so a small one stands between pytest and the tool.
MEASURE = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
unit = 1 if sys.platform == "darwin" else 1024
print("peak:", resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * unit)
"""


@pytest.fixture
def peak(program, tmp_path):
    """The most bytes that training takes on a text."""

    def measure(text, options):
        (tmp_path / "t.txt").write_bytes(text)
        words = f"{TRAIN} --steps 1 --held-out 0.001 {options}".split()
        output = succeeds(run(sys.executable, "-c", MEASURE, program, *words, cwd=tmp_path))
        for name in ("t.txt", "gpt.safetensors"):
            (tmp_path / name).unlink()
        return figure("peak", output)

    return measure


def test_a_text_of_100_megabytes_takes_at_most_five_bytes_a_character(peak):
    text = TEXT * (10**8 // len(TEXT)) + "".join(map(chr, range(256, 512)))  # too many for a byte
    assert peak(text.encode(), "") <= 5 * len(text)


def test_so_does_a_text_in_byte_pairs(peak):
    text = TEXT * (10**7 // len(TEXT))
    assert peak(text.encode(), "--bpe 260") - peak(TEXT.encode() * 9, "--bpe 260") <= 5 * len(text)


def test_learning_a_vocabulary_takes_300_megabytes_however_many_words_differ(peak):
    text = base64.encodebytes(random.Random(0).randbytes(10**7))
    assert peak(text, "--bpe 300") <= 3 * 10**8 + 5 * len(text)


@pytest.mark.parametrize("encoding", ["windows-1252", "UTF-16"])
def test_a_text_in_another_encoding_must_be_named(tool, tmp_path, encoding):
    (tmp_path / "other.txt").write_text(TEXT, encoding)
    other = f"--data other.txt --encoding {encoding}"
    trained = succeeds(tool(f"{TRAIN} --steps 5".replace("--data t.txt", other)))
    assert figure("validation loss", succeeds(tool("train --resume"))) == figure(
        "validation loss", trained
    )
    expected = figure("loss", succeeds(tool("eval --data t.txt")))
    assert figure("loss", succeeds(tool(f"eval {other}"))) == expected
    assert "--encoding" in refusal(tool("eval --data other.txt"))
    succeeds(tool(f"--quick {other}"))

    demo = built_program("demo-18-tokenizer")
    expected = succeeds(run(demo, "--data", "t.txt", cwd=tmp_path))
    assert succeeds(run(demo, *other.split(), cwd=tmp_path)) == expected


@pytest.mark.parametrize("line", [f"{TRAIN} --steps 1000000", "--data t.txt"])
def test_ctrl_c_ends_training_with_130(start, line):
    with start(line) as process:
        assert any(row.split()[:1] == ["0"] for row in process.stdout)
        process.send_signal(signal.SIGINT)
        assert "Stopped at step" in process.stdout.read()
    assert process.returncode == 130


def test_it_runs_with_standard_error_closed(program, tool, tmp_path):
    def closed(line):
        return run("sh", "-c", '"$0" "$@" 2>&-', program, *line.split(), cwd=tmp_path)

    succeeds(closed(f"{TRAIN} --steps 30"))
    succeeds(tool(f"{TRAIN} --steps 30 --checkpoint open"))
    assert (tmp_path / "gpt.safetensors").read_bytes() == (tmp_path / "open").read_bytes()
    succeeds(closed("eval --data t.txt"))
    succeeds(closed(f"sample --prompt {'the' * 20}"))
    assert closed("sample --model absent").returncode == 2
