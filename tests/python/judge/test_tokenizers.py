"""Byte-pair encoding beside the tokenizers package."""

import os
import random
from pathlib import Path

import pytest
from gradus import text
from tokenizers import ByteLevelBPETokenizer, Tokenizer

from judge.compare import ROOT
from judge.published import folder_of, gpt2_folder

SHAKESPEARE = os.environ.get("GRADUS_SHAKESPEARE")
PIECES = [
    *("the", "The", "tensor", "naïve", "e\u0301", "Straße", "ǅ", "Ελλάδα", "Привет", "שלום"),
    *("مرحبا", "नमस्ते", "สวัสดี", "你好", "こんにちは", "한국어", "𝔘", "42", "٣", "½", "Ⅷ", "²"),
    *(
        "😀",
        "👩\u200d👩\u200d👧",
        "🇬🇧",
        "👍🏽",
        "❤\ufe0f",
        "'s",
        "'ll",
        "'S",
        "'",
        "’t",
        "...",
        "_",
        "€",
    ),
    *(" ", " ", "  ", "\n", "\n\n", "\r\n", "\t", "\v", "\f", "\0", "\x1c", "\x7f", "\x85"),
    *("\xa0", "\xad", "\u180e", "\u2003", "\u200b", "\u2028", "\u3000", "\ufeff", "<|endoftext|>"),
]


def mixtures(seed, count):
    chooser = random.Random(seed)
    return ["".join(chooser.choices(PIECES, k=chooser.randrange(30))) for _ in range(count)]


def peer(folder):
    return ByteLevelBPETokenizer(f"{folder}/vocab.json", f"{folder}/merges.txt")


def assert_same_ids(ours, theirs, samples):
    for sample in samples:
        ids = ours.encode(sample)
        assert ids == theirs.encode(sample).ids, ascii(sample)
        assert ours.decode(ids) == sample
        assert ours.decode(ids[1:-1]) == theirs.decode(ids[1:-1]), "broken characters differ"


@pytest.fixture(scope="module")
def corpus():
    return (ROOT / "notes/semantics.md").read_text("utf-8") + "".join(mixtures(0, 100))


def test_they_read_what_we_trained(corpus, tmp_path):
    ours = text.BpeTokenizer.train(corpus, 1000, ["<|endoftext|>"])
    ours.save(tmp_path)
    theirs = peer(tmp_path)
    assert ours.vocab_size == theirs.get_vocab_size() == 1000
    assert_same_ids(ours, theirs, [corpus, *mixtures(1, 500)])
    theirs.add_special_tokens(["<|endoftext|>"])
    assert ours.encode_with_specials(corpus) == theirs.encode(corpus).ids


def test_we_read_what_they_trained(corpus, tmp_path):
    theirs = ByteLevelBPETokenizer()
    theirs.train_from_iterator([corpus], 1000, show_progress=False)
    theirs.save_model(str(tmp_path))
    assert_same_ids(text.load_tokenizer(tmp_path), theirs, [corpus, *mixtures(2, 500)])


def test_gpt2_on_mixed_scripts_emoji_and_odd_spacing():
    assert_same_ids(text.load_tokenizer(gpt2_folder()), peer(gpt2_folder()), mixtures(3, 5000))


def test_smollm2_which_splits_digits_and_lacks_some_bytes():
    model = "HuggingFaceTB/SmolLM2-135M-Instruct", "12fd25f77366fa6b3b4b768ec3050bf629380bac"
    folder = folder_of(*model, "tokenizer.json", "tokenizer_config.json", "special_tokens_map.json")
    ours, theirs = text.load_tokenizer(folder), Tokenizer.from_file(f"{folder}/tokenizer.json")
    assert ours.vocab_size == theirs.get_vocab_size()
    for sample in ["<|im_start|>user\n  12 345", *mixtures(4, 2000)]:
        expected = theirs.encode(sample).ids
        if theirs.decode(expected, skip_special_tokens=False) == sample:
            assert ours.encode_with_specials(sample) == expected, ascii(sample)
    assert theirs.encode("\x04").ids == [], "it drops the byte without a word"
    with pytest.raises(ValueError, match="0x04"):
        ours.encode("\x04")


@pytest.mark.skipif(not SHAKESPEARE, reason="GRADUS_SHAKESPEARE is not set")
def test_gpt2_on_shakespeare():
    plays, ours = Path(SHAKESPEARE).read_text("utf-8"), text.load_tokenizer(gpt2_folder())
    parts = plays[: len(plays) * 9 // 10], plays[len(plays) * 9 // 10 :]
    assert [len(ours.encode(part)) for part in parts] == [301_966, 36_059]
    assert_same_ids(ours, peer(gpt2_folder()), parts)
