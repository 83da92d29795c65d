"""What tokenizers and transformers save either gives their ids or is refused by name."""

import json
import pickle
import random

import gradus
import pytest
from gradus import text
from tokenizers import (
    AddedToken,
    ByteLevelBPETokenizer,
    Regex,
    Tokenizer,
    decoders,
    models,
    normalizers,
    processors,
)
from tokenizers import pre_tokenizers as splits
from transformers import AutoTokenizer, GPT2Tokenizer, PreTrainedTokenizerFast

from judge.test_tokenizers import PIECES, mixtures

WORDS = [" the", "tensor", "naïveté", "   ", "你好", "he t", "<pad", "d><"]
SPECIALS = ["<pad>", "<a é>", "<pad>>", "!"]


def samples():
    chooser = random.Random(0)
    pieces = [*PIECES, *(WORDS + SPECIALS + [" ", "7"]) * 3]
    return ["".join(chooser.choices(pieces, k=chooser.randrange(12))) for _ in range(500)]


@pytest.fixture(scope="module")
def trained():
    learner = ByteLevelBPETokenizer()
    corpus = mixtures(0, 300)
    learner.train_from_iterator(corpus, 500, special_tokens=["<|endoftext|>"], show_progress=False)
    return learner.to_str()


@pytest.fixture
def theirs(trained):
    return Tokenizer.from_str(trained)


@pytest.fixture
def pair(theirs, tmp_path):
    """A folder with vocab.json and merges.txt."""
    theirs.model.save(str(tmp_path))
    return tmp_path


def assert_like_transformers(folder, peer):
    ours = text.load_tokenizer(folder)
    assert ours.vocab_size == len(peer)
    for sample in samples():
        assert ours.encode_with_specials(sample) == peer.encode(sample), ascii(sample)
        assert ours.encode(sample) == peer.encode(sample, split_special_tokens=True), ascii(sample)


@pytest.mark.parametrize("prefix", [False, True])
@pytest.mark.parametrize("adds", [False, True])
def test_what_save_pretrained_writes(pair, prefix, adds):
    peer = GPT2Tokenizer.from_pretrained(pair, add_prefix_space=prefix)
    if adds:
        peer.add_tokens(WORDS)
        peer.add_special_tokens({"pad_token": SPECIALS[0], "extra_special_tokens": SPECIALS[1:]})
    peer.save_pretrained(pair / "saved")
    assert_like_transformers(pair / "saved", AutoTokenizer.from_pretrained(pair / "saved"))


@pytest.mark.parametrize(
    "splitting",
    [
        splits.ByteLevel(add_prefix_space=False),
        splits.ByteLevel(add_prefix_space=True),
        splits.Sequence([splits.Digits(True), splits.ByteLevel(add_prefix_space=False)]),
    ],
    ids=["plain", "prefix", "digits"],
)
def test_a_tokenizer_goes_from_them_to_us_and_back(theirs, splitting, tmp_path):
    theirs.pre_tokenizer = splitting
    theirs.add_tokens([AddedToken(word, normalized=i % 2 == 0) for i, word in enumerate(WORDS)])
    theirs.add_special_tokens(SPECIALS)
    peer = PreTrainedTokenizerFast(tokenizer_object=theirs)
    peer("a batch leaves its settings behind", truncation=True, max_length=2)
    peer.save_pretrained(tmp_path)
    assert_like_transformers(tmp_path, AutoTokenizer.from_pretrained(tmp_path))

    pickle.loads(pickle.dumps(text.load_tokenizer(tmp_path))).save(tmp_path / "ours")
    again = Tokenizer.from_file(str(tmp_path / "ours" / "tokenizer.json"))
    assert_like_transformers(tmp_path / "ours", peer)
    assert [again.encode(s).ids for s in samples()] == [theirs.encode(s).ids for s in samples()]


def test_a_vocabulary_of_theirs_may_have_any_special_token_and_lack_bytes(tmp_path):
    theirs = Tokenizer(models.BPE({"<a é>": 0, "a": 1, "b": 2, "ab": 3, "bb": 4}, [("a", "b")]))
    theirs.pre_tokenizer = splits.ByteLevel(add_prefix_space=False)
    theirs.add_special_tokens(["<a é>"])
    theirs.save(str(tmp_path / "tokenizer.json"))
    ours = text.load_tokenizer(tmp_path)
    assert ours.encode_with_specials("abbb<a é>") == theirs.encode("abbb<a é>").ids
    assert ours.decode([0, 4]) == "<a é>bb"


@pytest.mark.parametrize(
    "files",
    [
        {"tokenizer_config.json": {"add_prefix_space": True}},
        {"tokenizer_config.json": {"pad_token": "!"}},
        {"added_tokens.json": {"<pad>": 501, "naïveté": 500}},
        {"added_tokens.json": {"<pad>": 500}, "special_tokens_map.json": {"pad_token": "<pad>"}},
        {
            "tokenizer_config.json": {
                "added_tokens_decoder": {
                    "500": {"content": "<pad>", "special": True, "normalized": False},
                    "501": {"content": " the", "special": False, "normalized": True},
                }
            }
        },
    ],
    ids=str,
)
def test_settings_beside_vocab_json(pair, files):
    for name, settings in files.items():
        (pair / name).write_text(json.dumps(settings))
    assert_like_transformers(pair, GPT2Tokenizer.from_pretrained(pair))


BYTES = splits.ByteLevel(add_prefix_space=False)
OPENING = processors.TemplateProcessing("<s> $A", special_tokens=[("<s>", 0)])


@pytest.mark.parametrize(
    ("part", "value", "name"),
    [
        ("normalizer", normalizers.NFC(), "normalizer has 'NFC'"),
        ("normalizer", normalizers.Sequence([normalizers.Lowercase()]), "Lowercase"),
        ("pre_tokenizer", None, "pre_tokenizer"),
        ("pre_tokenizer", splits.Metaspace(), "Metaspace"),
        ("pre_tokenizer", splits.ByteLevel(use_regex=False), "use_regex"),
        ("pre_tokenizer", splits.Sequence([splits.Split(Regex("a+"), "isolated"), BYTES]), "Split"),
        ("pre_tokenizer", splits.Sequence([splits.Digits(False), BYTES]), "individual_digits"),
        ("pre_tokenizer", splits.Sequence([splits.Digits(True), splits.ByteLevel()]), "prefix"),
        ("post_processor", OPENING, "post_processor has 'TemplateProcessing'"),
        ("post_processor", processors.RobertaProcessing(("a", 1), ("b", 2)), "Roberta"),
        ("decoder", decoders.WordPiece(), "decoder has 'WordPiece'"),
        ("model", models.WordPiece(), "model is 'WordPiece'"),
        ("model", models.BPE(dropout=0.1), "dropout"),
        ("model", models.BPE(ignore_merges=True), "ignore_merges"),
        ("model", models.BPE(byte_fallback=True), "byte_fallback"),
        ("model", models.BPE(end_of_word_suffix="</w>"), "end_of_word_suffix"),
        ("added", AddedToken("<mask>", lstrip=True), "'<mask>': its lstrip"),
        ("added", AddedToken("<mask>", rstrip=True), "rstrip"),
        ("added", AddedToken("<mask>", single_word=True), "single_word"),
        ("added", AddedToken("é"), "'é' is also how the vocabulary spells other bytes"),
    ],
)
def test_a_part_that_we_lack_is_refused_by_name(theirs, tmp_path, part, value, name):
    if part == "added":
        theirs.add_tokens([value])
    else:
        setattr(theirs, part, value)
    theirs.save(str(tmp_path / "tokenizer.json"))
    with pytest.raises(gradus.FileError, match=name):
        text.load_tokenizer(tmp_path)


@pytest.mark.parametrize(
    "setting",
    [
        {"add_bos_token": True},
        {"add_eos_token": True},
        {"split_special_tokens": True},
        {"tokenizer_class": "Qwen2Tokenizer"},
        {"pad_token": "<absent>"},
    ],
    ids=str,
)
def test_a_setting_that_we_lack_is_refused_by_name(pair, setting):
    (pair / "tokenizer_config.json").write_text(json.dumps(setting))
    with pytest.raises(gradus.FileError, match=f"tokenizer_config.json: its {[*setting][0]}"):
        text.load_tokenizer(pair)


def test_two_files_that_disagree_are_refused(theirs, tmp_path):
    theirs.save(str(tmp_path / "tokenizer.json"))
    (tmp_path / "tokenizer_config.json").write_text('{"add_prefix_space": true}')
    with pytest.raises(gradus.FileError, match="add_prefix_space"):
        text.load_tokenizer(tmp_path)
