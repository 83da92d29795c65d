"""Tokenizers that are copied, interrupted, killed while saving, or read from an earlier release."""

import copy
import itertools
import pickle
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from gradus import text

RELEASED = Path(__file__).resolve().parents[1] / "released" / "tokenizer"
COPIERS = [copy.copy, copy.deepcopy, lambda thing: pickle.loads(pickle.dumps(thing))]


class Named(text.CharTokenizer):
    pass


@pytest.mark.parametrize("copier", COPIERS)
def test_a_copy_gives_the_same_ids(copier):
    characters = copier(text.CharTokenizer("cébé"))
    assert (type(characters), characters.encode("ébc")) == (text.CharTokenizer, [2, 0, 1])
    bpe = copier(text.BpeTokenizer.train("abab", 258, ["<s>"]))
    assert bpe.encode_with_specials(b"ab\xff<s>") == [256, 255, 257]


@pytest.mark.parametrize("copier", COPIERS)
def test_a_copy_keeps_its_class_and_its_attributes(copier):
    tokenizer = Named("ab")
    tokenizer.name = "two letters"
    twin = copier(tokenizer)
    assert (type(twin), twin.name, twin.encode("ba")) == (Named, "two letters", [1, 0])


@pytest.mark.parametrize("copier", COPIERS)
def test_a_copy_of_a_stream_has_its_own_half_character(copier):
    stream = text.TextStream(text.BpeTokenizer.train("", 256))
    stream.push(195)
    twin = copier(stream)
    assert stream.push(168) == "è"
    del stream
    assert twin.push(169) == "é"


@pytest.mark.parametrize(
    "work",
    [
        lambda long: text.BpeTokenizer.train(long, 300),
        lambda long: text.BpeTokenizer.train(long.replace(b" ", b"a")[:2_000_000], 300),
        lambda long: text.BpeTokenizer.train("", 256).encode(long),
        lambda long: text.BpeTokenizer.train("", 257, ["<s>"]).encode_with_specials(long),
        text.CharTokenizer,
        text.CharTokenizer("a ").encode,
    ],
)
def test_a_signal_is_handled_in_the_midst_of_long_work(work):
    """Were signals put off until the call returned, all of them would be handled as one."""
    heard = []

    def interrupt(*_):
        heard.append(True)
        if len(heard) == 5:
            raise KeyboardInterrupt

    long = b"aaa " * 25_000_000
    before = signal.signal(signal.SIGVTALRM, interrupt)
    try:
        with pytest.raises(KeyboardInterrupt):
            signal.setitimer(signal.ITIMER_VIRTUAL, 0.001, 0.001)
            work(long)
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)


def pair_in(folder):
    paths = folder / "vocab.json", folder / "merges.txt"
    return [path.read_bytes() for path in paths] if all(map(Path.exists, paths)) else None


@pytest.mark.parametrize("calls", ["/^rename", "/^unlink"])
def test_a_kill_at_any_step_of_a_save_leaves_the_old_or_the_new(tmp_path, with_package, calls):
    if not shutil.which("strace") or subprocess.run(["strace", "-o/dev/null", "true"]).returncode:
        pytest.skip("it needs strace, to kill at a system call")
    old, new = text.load_tokenizer(RELEASED / "bpe"), text.BpeTokenizer.train("xyxy", 257)
    new.save(tmp_path / "new")
    save = "import sys, gradus.text as t; t.load_tokenizer(sys.argv[1]).save(sys.argv[2])"
    for step in itertools.count(1):
        folder = shutil.copytree(RELEASED / "bpe", tmp_path / str(step))
        strace = ["strace", "-o/dev/null", f"-einject={calls}:signal=KILL:when={step}"]
        done = subprocess.run([*strace, sys.executable, "-Bc", save, tmp_path / "new", folder])
        assert text.load_tokenizer(folder).serialise() in (old.serialise(), new.serialise())
        assert pair_in(folder) in (None, pair_in(RELEASED / "bpe"), pair_in(tmp_path / "new"))
        if done.returncode != -signal.SIGKILL:
            break
    assert step > 1 and pair_in(folder) == pair_in(tmp_path / "new")


def released(kind):
    """As commit 5897b3a wrote it, into a folder and as a string."""
    serialised = (RELEASED / f"{kind}.serialised").read_text("utf-8")
    tokenizers = text.load_tokenizer(RELEASED / kind), text.parse_tokenizer(serialised)
    assert [tokenizer.serialise() for tokenizer in tokenizers] == [serialised] * 2
    return tokenizers


def test_released_characters_open_whole():
    characters = "".join(sorted(set("the café\n€")))
    for tokenizer in released("characters"):
        assert tokenizer.encode(characters) == list(range(tokenizer.vocab_size))


def test_released_byte_pairs_open_whole():
    for tokenizer in released("bpe"):
        # Merge i makes 256 + i, and merges.txt has "t he" at 4, "Ġi s" at 5 and "Ã ©" at 12.
        assert tokenizer.encode_with_specials("the isé!<|endoftext|>") == [260, 261, 268, 33, 269]
        assert (tokenizer.vocab_size, len(tokenizer.merges)) == (270, 13)
