"""seeds.py FOLDER: writes a few good files of each format, for the fuzzers to start from."""

import gzip
import json
import struct
import sys
from pathlib import Path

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


def write_seeds(root: Path) -> None:
    for name in ("npy", "npz", "safetensors", "idx", "csv", "tokenizer"):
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
    for i, table in enumerate(TABLES):
        for encoding in ("utf-8", "utf-8-sig"):
            (root / "csv" / f"{i}-{encoding}").write_bytes(table.encode(encoding))
    for i, tokenizer in enumerate(tokenizers()):
        (root / "tokenizer" / f"{i}").write_text(json.dumps(tokenizer, ensure_ascii=False), "utf-8")


if __name__ == "__main__":
    write_seeds(Path(sys.argv[1]))
