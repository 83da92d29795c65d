"""What the GPT tool makes of special tokens, and of the settings in a model's folder."""

import json

import numpy as np
import pytest
from checkout import succeeds
from gpt_tool import TEXT, TRAIN, figure, refusal, rewrite

GREEDY = "sample --temperature 0 --tokens 5 --prompt a"


def configure(path, **settings):
    old = json.loads(path.read_text()) if path.exists() else {}
    path.write_text(json.dumps(old | settings))


def always_write(folder, token, rows=257):
    """The last norm gives (1, 0, ...) whatever it reads, and only one row scores that."""

    def change(weights, _):
        weights["wte.weight"] = np.zeros((rows, 8), "f4")
        weights["wte.weight"][token, 0] = weights["ln_f.bias"][0] = 1
        weights["ln_f.weight"][:] = 0

    rewrite(folder / "model.safetensors", change)
    configure(folder / "config.json", vocab_size=rows)


def test_the_end_of_a_text_is_one_token_in_data_and_in_a_prompt(tool, gpt2, tmp_path):
    (tmp_path / "two.txt").write_text("ab<|endoftext|>cd")
    assert figure("tokens", succeeds(tool("eval --model tiny --data two.txt"))) == 5
    prompt = "0123456789<|endoftext|>"
    assert "has 11 tokens" in succeeds(tool("sample --model tiny --prompt", prompt))


@pytest.mark.parametrize("kinds", [256, 257, 65537])
def test_ids_of_any_width_are_kept_whole(tool, tmp_path, kinds):
    """The last character has the highest id, and a model that is given it must learn it."""
    characters = "".join(map(chr, range(0x10000, 0x10000 + kinds)))
    (tmp_path / "t.txt").write_text(characters + characters[-1] * 10**6, "utf-8")
    shape = "--layers 1 --heads 1 --width 4 --context 4 --batch 2 --held-out 0.0001"
    succeeds(tool(f"train --data t.txt {shape} --steps 60 --rate 0.1"))
    written = succeeds(tool("sample --temperature 0 --tokens 1 --prompt", characters[-1]))
    assert written == characters[-1] * 2 + "\n"


def test_a_new_vocabulary_has_the_end_token_if_the_text_does(tool, tmp_path):
    (tmp_path / "t.txt").write_text("the shop is shut<|endoftext|>" * 100)
    succeeds(tool(f"{TRAIN} --bpe 260 --steps 300 --rate 0.02"))
    assert succeeds(tool("sample --temperature 0 --prompt", "the shop")) == "the shop is shut\n"


@pytest.mark.parametrize(
    ("file", "eos", "written"),
    [
        ("config.json", ord("x"), "a\n"),
        ("generation_config.json", [3, ord("x")], "a\n"),
        ("config.json", 50256, "axxxxx\n"),
    ],
)
def test_it_stops_at_the_eos_token_id_even_after_fine_tuning(
    tool, gpt2, tmp_path, file, eos, written
):
    always_write(tmp_path / "tiny", ord("x"))
    configure(tmp_path / "tiny" / file, eos_token_id=eos)
    assert succeeds(tool(f"{GREEDY} --model tiny")) == written
    succeeds(tool("train --model tiny --data t.txt --steps 1"))
    assert succeeds(tool(GREEDY)) == written


def test_it_stops_at_the_end_of_text_unless_the_model_names_another_token(tool, gpt2, tmp_path):
    always_write(tmp_path / "tiny", 256)
    assert succeeds(tool(f"{GREEDY} --model tiny")) == "a\n"
    configure(tmp_path / "tiny" / "config.json", eos_token_id=0)
    assert succeeds(tool(f"{GREEDY} --model tiny")) == "a" + "<|endoftext|>" * 5 + "\n"


def test_a_table_may_be_padded_but_must_belong_to_the_tokenizer(tool, gpt2, tmp_path):
    always_write(tmp_path / "tiny", 300, rows=320)
    assert succeeds(tool(f"{GREEDY} --model tiny")) == "a\n"
    always_write(tmp_path / "tiny", 300, rows=1024)
    assert "knows 1024 tokens, and its tokenizer 257" in refusal(tool(f"{GREEDY} --model tiny"))


def test_a_prefix_space_is_added_and_a_checkpoint_remembers_it(tool, gpt2, tmp_path):
    configure(tmp_path / "tiny" / "tokenizer_config.json", add_prefix_space=True)
    succeeds(tool("train --model tiny --data t.txt --steps 1"))
    for model in ("tiny", "gpt.safetensors"):
        output = succeeds(tool(f"eval --model {model} --data t.txt"))
        assert figure("tokens", output) == 1 + len(TEXT.encode())


def test_a_sharded_folder_may_be_named_by_any_file_of_its_weights(tool, gpt2, tmp_path):
    expected = succeeds(tool("sample --model tiny"))
    shard, index = "model-00001-of-00001.safetensors", "model.safetensors.index.json"
    (tmp_path / "tiny" / "model.safetensors").rename(tmp_path / "tiny" / shard)
    configure(tmp_path / "tiny" / index, weight_map=dict.fromkeys(gpt2, shard))
    for name in ("", shard, index):
        assert succeeds(tool(f"sample --model tiny/{name}")) == expected
