"""seeds.py FOLDER: writes a few good files of each format, for the fuzzers to start from."""

import gzip
import json
import struct
import sys
from pathlib import Path

import gguf
import numpy as np
from safetensors.numpy import save_file

TABLES = [
    'Sales\n\nsize;price;kind\n1,5;"1.234,5 €";a\n2e3;(12 €);"b ""c"""\n',
    ",x,y\n0,12%,yes\n1,-.5%,no\n",
    "sep=|\n1|2 000|0\n3|4.5|1\n",
]


def tokenizers() -> list[dict[str, object]]:
    alphabet = [*range(33, 127), *range(161, 173), *range(174, 324)]  # GPT-2's, for the 256 bytes
    tokens = [*map(chr, alphabet), "Ġa", "Ġab", "<s>"]
    vocab = {token: i for i, token in enumerate(tokens)}
    return [
        {"version": 1, "kind": "characters", "characters": "\n aé€"},
        {"version": 1, "kind": "bpe", "merges": "#version: 0.2\nĠ a\nĠa b\n", "vocab": vocab},
    ]


def write_gguf(path: Path, kind: gguf.GGMLQuantizationType) -> None:
    """A Llama that is two numbers wide. One more tensor has the type `kind`, unless that is F32."""
    writer = gguf.GGUFWriter(path, "llama")
    counts = {"context_length": 4, "block_count": 1, "attention.head_count": 1}
    for name, count in {**counts, "embedding_length": 2, "feed_forward_length": 2}.items():
        writer.add_uint32(f"llama.{name}", count)
    writer.add_layer_norm_rms_eps(1e-5)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(["a", "b", "ab", "<s>"])
    writer.add_token_types([1, 1, 1, 3])
    writer.add_token_merges(["a b"])
    writer.add_tensor("token_embd.weight", np.ones((4, 2), "f2"))
    for name in ("output_norm", "blk.0.attn_norm", "blk.0.ffn_norm"):
        writer.add_tensor(f"{name}.weight", np.ones(2, "f4"))
    for name in ("attn_q", "attn_k", "attn_v", "attn_output", "ffn_gate", "ffn_up", "ffn_down"):
        writer.add_tensor(f"blk.0.{name}.weight", np.ones((2, 2), "f2"))
    if kind != gguf.GGMLQuantizationType.F32:
        writer.add_tensor("x", np.ones((2, gguf.GGML_QUANT_SIZES[kind][1]), "u1"), raw_dtype=kind)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def write_seeds(root: Path) -> None:
    for name in ("npy", "npz", "safetensors", "idx", "csv", "tokenizer", "gguf"):
        (root / name).mkdir(parents=True, exist_ok=True)
    for dtype in ("b1", "u1", "i2", "i4", "u8", "f2", "f4", "f8"):
        x = np.arange(6).reshape(2, 3).astype(dtype)
        np.save(root / "npy" / dtype, x)
        np.save(root / "npy" / f"{dtype}-turned", x.astype(f">{dtype}").T)
        np.savez(root / "npz" / dtype, x=x, empty=x[:0])
        np.savez_compressed(root / "npz" / f"{dtype}-compressed", x=x)
        save_file({"x": x, "empty": x[:0]}, root / "safetensors" / dtype, {"note": "é"})
    for code, width in ((8, 1), (9, 1), (11, 2), (12, 4), (13, 4), (14, 8)):
        idx = struct.pack(">HBBII", 0, code, 2, 2, 3) + bytes(range(6 * width))
        (root / "idx" / f"{code}").write_bytes(idx)
        (root / "idx" / f"{code}.gz").write_bytes(gzip.compress(idx))
    for kind in [
        "F32",
        "BF16",
        "Q8_0",
        "Q4_0",
        "IQ4_NL",
        "Q4_1",
        "Q5_0",
        "Q5_1",
        "Q4_K",
        "Q5_K",
        "Q6_K",
    ]:
        write_gguf(root / "gguf" / kind, gguf.GGMLQuantizationType[kind])
    for i, table in enumerate(TABLES):
        for encoding in ("utf-8", "utf-8-sig"):
            (root / "csv" / f"{i}-{encoding}").write_bytes(table.encode(encoding))
    for i, tokenizer in enumerate(tokenizers()):
        (root / "tokenizer" / f"{i}").write_text(json.dumps(tokenizer, ensure_ascii=False), "utf-8")


if __name__ == "__main__":
    write_seeds(Path(sys.argv[1]))
