"""Mends the generated stub. Inside Tensor, the type `int` would be taken for the method."""

import re
import sys
from pathlib import Path


def mended(signature: re.Match[str]) -> str:
    text = signature[0].replace("types.UnionType[", "typing.Union[")
    text = re.sub(r"(?<=[ \[])(int|float|bool)\b(?![(.])", r"builtins.\1", text)
    return re.sub(r"(?:(?<=[:>|] )|(?<=\[))dtype\b", "_DType", text)


stub = Path(sys.argv[1])
text = stub.read_text(encoding="utf-8")
if "import builtins" not in text:
    text = re.sub(r"^    def .*", mended, text, flags=re.M)
    text = re.sub(
        r"^(?=import |from )", "import builtins\nimport typing\n", text, count=1, flags=re.M
    )
    stub.write_text(f"{text}\n_DType: typing.TypeAlias = dtype\n", encoding="utf-8")
