"""GGUF beside llama.cpp's own Python package, and beside llama.cpp itself where it is installed."""

import gguf
import gradus
import numpy as np
import pytest
from gradus import text
from llamas import judge_of, save_tiny_llama
from transformers import AutoTokenizer

from judge.published import published_folder
from judge.test_llama import TOKENS, logits_of

TYPES = ["f32", "f16", "bf16", "q8_0", "q4_0", "iq4_nl"]
Type = gguf.GGMLQuantizationType


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    """Its rows are long enough for blocks of 256."""
    folder = tmp_path_factory.mktemp("llama")
    save_tiny_llama(folder, intermediate_size=256, tie_word_embeddings=False)
    return folder


def their_floats(path):
    return {t.name: gguf.dequantize(t.data, t.tensor_type) for t in gguf.GGUFReader(path).tensors}


def holding(folder, floats):
    """The model of transformers, with the weights of a GGUF file under llama.cpp's own names."""
    judge, names = judge_of(folder), gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, 2)
    for name, weight in judge.named_parameters():
        numbers = floats[names.get_name(name, [".weight"])]
        if "q_proj" in name or "k_proj" in name:  # heads of 16, whose pairs are neighbours there
            numbers = numbers.reshape(-1, 8, 2, 64).swapaxes(1, 2).reshape(numbers.shape)
        weight.data.copy_(weight.new_tensor(numbers))
    return judge


@pytest.mark.parametrize("name", TYPES)
def test_our_blocks_mean_the_same_to_them(name):
    weights = np.random.default_rng(0).normal(size=(5, 96)).astype("f4")
    packed, kind = gradus.nn.PackedMatrix(gradus.tensor(weights), name), Type[name.upper()]
    raw = np.frombuffer(packed.tobytes(), np.uint8).reshape(5, -1)
    floats = gguf.dequantize(raw, kind)
    np.testing.assert_array_equal(packed.unpack().numpy(), floats)
    np.testing.assert_allclose(
        packed.linear(gradus.tensor(weights)), weights @ floats.T, 1e-4, 1e-4
    )
    if "4" not in name:  # where there is one right way to round
        assert packed.tobytes() == gguf.quantize(weights, kind).tobytes()


@pytest.mark.parametrize("name", TYPES)
def test_our_file_holds_the_model_that_we_run(tiny, tmp_path, name):
    text.open_model(tiny).export(tmp_path / "a.gguf", name)
    expected = logits_of(holding(tiny, their_floats(tmp_path / "a.gguf")))
    np.testing.assert_allclose(logits_of(text.open_model(tmp_path / "a.gguf")), expected, 0, 3e-4)
    if name == "f32":
        np.testing.assert_allclose(expected, logits_of(judge_of(tiny)), 0, 1e-5)


@pytest.mark.parametrize("name", ["Q4_1", "Q5_0", "Q5_1", "Q4_K", "Q5_K", "Q6_K"])
def test_their_other_types_are_read_to_within_8_bits(tiny, tmp_path, name):
    text.open_model(tiny).export(tmp_path / "a.gguf", "f32")
    ours, writer = (
        gguf.GGUFReader(tmp_path / "a.gguf"),
        gguf.GGUFWriter(tmp_path / "b.gguf", "llama"),
    )
    for key, field in ours.fields.items():
        if not key.startswith(("GGUF.", "general.architecture")):
            writer.add_key_value(key, field.contents(), field.types[0])
    weights, size = gguf.GGML_QUANT_SIZES[Type[name]]
    blocks = np.random.default_rng(0).integers(0, 256, (64, 256 // weights, size), np.uint8)
    blocks[..., [-1] if name == "Q6_K" else [1, 3]] = 0x14  # scales that are small and finite
    for tensor in ours.tensors:
        if tensor.name == "blk.0.ffn_down.weight":
            writer.add_tensor(tensor.name, blocks.reshape(64, -1), raw_dtype=Type[name])
        else:
            writer.add_tensor(tensor.name, tensor.data)
    for step in (
        writer.write_header_to_file,
        writer.write_kv_data_to_file,
        writer.write_tensors_to_file,
    ):
        step()
    writer.close()
    text.open_model(tmp_path / "b.gguf").export(tmp_path / "c.gguf", "f32")
    expected, got = (
        their_floats(tmp_path / f)["blk.0.ffn_down.weight"] for f in ("b.gguf", "c.gguf")
    )
    np.testing.assert_allclose(got, expected, 0, np.abs(expected).max() / 200)


@pytest.mark.parametrize("name", TYPES)
def test_llama_cpp_runs_our_file(tiny, tmp_path, name):
    llama_cpp = pytest.importorskip("llama_cpp")
    text.open_model(tiny).export(tmp_path / "a.gguf", name)
    theirs = llama_cpp.Llama(str(tmp_path / "a.gguf"), n_ctx=128, logits_all=True, verbose=False)
    theirs.eval(TOKENS[0].tolist())
    ours = logits_of(text.open_model(tmp_path / "a.gguf"))[0]
    assert np.linalg.norm(theirs.scores[:70] - ours) < 0.1 * np.linalg.norm(ours)  # it rounds more
    sample = "<|im_start|>the shop is open at 12, café"
    expected = AutoTokenizer.from_pretrained(tiny).encode(sample)
    assert theirs.tokenize(sample.encode(), special=True) == expected


def test_smollm2_loses_little_in_8_bits_and_fits_100_megabytes_in_4(tmp_path):
    whole = text.open_model(published_folder("smollm2"))
    tokens = gradus.tensor(
        [whole.tokenizer.encode("It was a cold night, and the last train had gone.")]
    )
    chances = whole(tokens).log_softmax(-1)
    for name, most_bytes, most_lost in (("q8_0", 146e6, 0.01), ("iq4_nl", 100e6, 0.3)):
        whole.export(tmp_path / "a.gguf", name)
        assert (tmp_path / "a.gguf").stat().st_size <= most_bytes
        rounded = text.open_model(tmp_path / "a.gguf")(tokens).log_softmax(-1)
        assert 0 < (chances.exp() * (chances - rounded)).sum(-1).mean().item() < most_lost
