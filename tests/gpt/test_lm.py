"""./gradus lm, on a tiny random Llama, and on SmolLM2 where the tool has it or can fetch it."""

import json
import os
import shutil
import signal
import sys
import warnings

import numpy as np
import pytest
import torch
from checkout import ROOT, run, succeeds
from gpt_tool import TRAIN, contents, figure, files_in, refusal
from llamas import save_tiny_llama
from programs import built_program
from test_gpt_limits import MEASURE
from transformers import AutoModelForCausalLM, AutoTokenizer

TUNE = "tune --model llama --data talk.jsonl --rate 0.01"
SHAKESPEARE = os.environ.get("GRADUS_SHAKESPEARE")


@pytest.fixture(scope="session")
def program():
    return built_program("lm")


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    folder = tmp_path_factory.mktemp("llama")
    return folder, save_tiny_llama(folder, torch.bfloat16)


def conversation(question, answer):
    turns = [{"role": "user", "content": question}, {"role": "assistant", "content": answer}]
    return json.dumps({"messages": turns})


@pytest.fixture
def llama(saved, tmp_path):
    shutil.copytree(saved[0], tmp_path / "llama")
    (tmp_path / "talk.jsonl").write_text(
        "\n".join(conversation(f"{i}?", "shut") for i in range(20))
    )
    return saved[1]


def loss_in_transformers(folder, sample):
    ids = AutoTokenizer.from_pretrained(folder)(sample, return_tensors="pt")["input_ids"]
    return AutoModelForCausalLM.from_pretrained(folder)(ids, labels=ids).loss.item()


def test_the_launcher_hands_over_every_word(program):
    assert "quantise" in succeeds(run(ROOT / "gradus", "lm"))
    assert "--system TEXT" in succeeds(run(ROOT / "gradus", "lm", "chat", "--help"))
    assert "no command chatter" in refusal(run(ROOT / "gradus", "lm", "chatter"))


def test_a_llama_is_trained_sampled_and_quantised(tool):
    trained = succeeds(tool(f"{TRAIN} --arch llama --steps 200 --rate 0.02".replace("16", "32")))
    assert figure("validation loss", trained) < 0.3
    succeeds(tool("quantise --model gpt.safetensors --bits 8 --out a.gguf"))
    for model in ("gpt.safetensors", "a.gguf"):
        written = tool(f"sample --model {model} --temperature 0 --tokens 9 --prompt", "the caf")
        assert succeeds(written) == "the café is open\n"


@pytest.mark.parametrize("arch", ["gpt", "llama"])
def test_a_trained_model_is_exported_with_its_tokenizer(tool, tmp_path, arch):
    succeeds(tool(f"{TRAIN} --arch {arch} --steps 30 --bpe 262"))
    (tmp_path / "s.txt").write_text("the shop is open", "utf-8")
    for name in ("folder", "a.gguf"):
        succeeds(tool(f"export --model gpt.safetensors --bits 32 --out {name}"))
    expected = loss_in_transformers(tmp_path / "folder", "the shop is open")
    for name in ("gpt.safetensors", "folder", "a.gguf"):
        loss = figure("loss", succeeds(tool(f"eval --data s.txt --model {name}")))
        assert loss == pytest.approx(expected, abs=2e-4)


def test_a_chat_answers_each_line_and_outlives_its_context(start, llama):
    chat = start("chat --model llama --tokens 5 --context 60", stdin=-1, stderr=-1)
    answers, notes = chat.communicate("one\r\n\n<|im_end|>\nthree\nfour\n")
    assert chat.returncode == 0 and answers.count("\n") >= 4
    assert notes.count("cut short") == 4 and "forgot its oldest" in notes


def test_tuning_teaches_a_habit_that_survives_export(tool, tmp_path, llama):
    tuned = succeeds(tool(f"{TUNE} --steps 60"))
    assert figure("validation loss", tuned) < 0.1
    succeeds(tool("export --out folder"))
    succeeds(tool("export --out a.gguf --bits 8"))
    for name in ("tuned.safetensors", "folder", "a.gguf"):
        assert succeeds(tool(f"chat --model {name} --prompt 77? --temperature 0")) == "shut\n"
    (tmp_path / "s.txt").write_text("the shop is open", "utf-8")
    loss = figure("loss", succeeds(tool("eval --data s.txt --model tuned.safetensors")))
    assert loss == pytest.approx(
        loss_in_transformers(tmp_path / "folder", "the shop is open"), abs=3e-4
    )


def test_a_stopped_run_ends_as_one_that_never_stopped(tool, start, tmp_path, llama):
    process = start(f"{TUNE} --steps 200 --batch 2")
    next(line for line in process.stdout if line.startswith("    20"))
    process.send_signal(signal.SIGINT)
    assert "Add --resume" in process.communicate()[0] and process.returncode == 130
    assert "exists" in refusal(tool(TUNE))
    assert "going on from step" in succeeds(tool("tune --resume"))
    succeeds(tool(f"{TUNE} --steps 200 --batch 2 --checkpoint whole.safetensors"))
    resumed, whole = (contents(tmp_path / f"{n}.safetensors")[0] for n in ("tuned", "whole"))
    for name, weight in whole.items():
        np.testing.assert_array_equal(resumed[name], weight)
    (tmp_path / "talk.jsonl").write_text(conversation("a", "b") + conversation("c", "d"))
    assert "not the one" in refusal(tool("tune --resume"))


def test_bad_input_gets_its_cause_and_changes_no_file(tool, tmp_path, llama):
    succeeds(tool("quantise --model llama --out a.gguf"))
    (tmp_path / "cut.gguf").write_bytes((tmp_path / "a.gguf").read_bytes()[:-500])
    shutil.copytree(tmp_path / "llama", tmp_path / "cut")
    os.truncate(tmp_path / "cut/model.safetensors", 9000)
    (tmp_path / "bad.jsonl").write_text(conversation("a", "b") + "\n{oops\n")
    (tmp_path / "mute.jsonl").write_text('{"messages": [{"role": "user", "content": "a"}]}')
    (tmp_path / "one.jsonl").write_text(conversation("a", "b"))
    before = files_in(tmp_path)
    for line, cause in {
        "chat --model cut.gguf": "cut short",
        "chat --model cut": "cut short",
        "chat --model llama --context 20 --prompt " + "x" * 30: "too long",
        "chat": "Add --download",
        "quantise --model llama --out a.gguf": "will not be overwritten",
        "quantise --model llama --bits 5 --out b.gguf": "32, 16, 8 or 4",
        "quantise --model llama": "--out",
        "export --model llama --out llama": "will not be overwritten",
        "export --model llama --out new --bits 4": "End the name in .gguf",
        "tune --model llama --data bad.jsonl": "line 2 of bad.jsonl",
        "tune --model llama --data mute.jsonl": "has no answer",
        "tune --model llama --data one.jsonl": "none to learn from",
        f"{TRAIN} --arch llama --dropout 0.1": "no dropout",
        f"{TRAIN} --arch mamba": "--arch is gpt",
    }.items():
        assert cause in refusal(tool(line)), line
    assert files_in(tmp_path) == before


def test_a_model_too_large_for_memory_is_refused_at_once(tool, tmp_path, llama):
    with (tmp_path / "huge.gguf").open("wb") as file:
        file.write(b"GGUF")
        file.truncate(10**12)  # which takes no room on the disk
    assert "the model needs about 1000.0 GB" in refusal(tool("chat --model huge.gguf"))
    (tmp_path / "huge.gguf").unlink()
    config = json.loads((tmp_path / "llama/config.json").read_text())
    config |= {"hidden_size": 2**20, "intermediate_size": 2**20}
    (tmp_path / "llama/config.json").write_text(json.dumps(config))
    assert "GB of memory" in refusal(tool("train --data t.txt --model llama"))


@pytest.fixture(scope="module")
def real(program):
    """The tool with the user's own cache, into which it downloads SmolLM2."""
    first = run(
        program,
        *["chat", "--download", "--temperature", "0", "--prompt"],
        "What is the capital of France?",
    )
    if "the download of smollm2 failed" in first.stdout:
        warnings.warn("skipped: SmolLM2 cannot be downloaded", stacklevel=1)
        pytest.skip(first.stdout)
    assert "Paris" in succeeds(first)
    return lambda line, folder: succeeds(
        run(sys.executable, "-c", MEASURE, program, *line.split(), cwd=folder)
    )


def test_tuning_smollm2_on_256_tokens_takes_under_one_and_a_half_gigabytes(real, tmp_path):
    prose = (ROOT / "chapters/20-gpt/demo/prose.txt").read_text("utf-8").upper()
    lines = (conversation("Go on.", prose[i : i + 560]) for i in range(0, 2240, 560))
    (tmp_path / "t.jsonl").write_text("\n".join(lines))
    output = real("tune --data t.jsonl --context 256 --steps 4 --batch 1", tmp_path)
    assert "had to be cut into windows of 256" in output and figure("peak", output) < 1.5e9
    before = next(
        float(line.split()[2]) for line in output.splitlines() if line.startswith("     0")
    )
    assert figure("validation loss", output) < before


@pytest.mark.skipif(not SHAKESPEARE, reason="GRADUS_SHAKESPEARE is not set")
def test_what_rounding_costs_on_shakespeare(real, tmp_path):
    judge = f"eval --data {SHAKESPEARE} --held-out 0.1 --context 512 --model"
    whole = figure("perplexity", real(f"{judge} smollm2", tmp_path))
    for bits, most in ((8, 1.005), (4, 1.15)):
        real(f"quantise --bits {bits} --out {bits}.gguf", tmp_path)
        assert figure("perplexity", real(f"{judge} {bits}.gguf", tmp_path)) <= most * whole
