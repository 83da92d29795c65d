"""CSV files from Python: each is read as it was meant, or refused with the option to set."""

import gradus as g
import numpy as np
import pytest


@pytest.fixture
def load(tmp_path):
    def table(text, saved_in="utf-8", **options):
        (tmp_path / "t.csv").write_bytes(text.encode(saved_in))
        return g.data.load_csv(tmp_path / "t.csv", **options)

    return table


@pytest.mark.parametrize(
    "text",
    [
        "size,kind,y\n1.5,é,1200\n-2.25,b,950\n",
        "size;kind;y\n1,5;é;1.200\n-2,25;b;950\n",
        "size\tkind\ty\n1.5\té\t1200\n-2.25\tb\t950",
        "\ufeffSales;;\r\n;;\r\nsize;kind;y\r\n\r\n1,5;é;1200\r\n;;\r\n-2,25;b;950\r\n\r\n",
    ],
)
def test_a_table_as_people_save_it_gives_the_clean_result(load, text):
    examples = load(text).to_dataset("y")
    assert examples.features == ["size", "kind=b", "kind=é"]
    assert examples.data.inputs.tolist() == [[1.5, 0, 1], [-2.25, 1, 0]]
    assert examples.data.targets.tolist() == [1200, 950]


@pytest.mark.parametrize("encoding", ["cp1251", "koi8-r", "utf-16"])
def test_another_encoding_must_be_named(load, encoding):
    with pytest.raises(OSError, match="line . is not UTF-8.*option encoding"):
        load("town\nМосква\n", encoding)
    assert load("town\nМосква\n", encoding, encoding=encoding).cells("town") == ["Москва"]


def test_an_ignored_column_does_not_settle_the_decimal_mark(load):
    text = "Tag;Gäste;y\n01.03;1.200;1\n02.03;950;2\n"
    with pytest.raises(OSError, match="1.2 or 1200"):
        load(text).to_dataset("y", ignore=["Tag"])
    examples = load(text, decimal=",").to_dataset("y", ignore=["Tag"])
    assert examples.data.inputs.tolist() == [[1200], [950]]


def test_options_settle_which_rows_are_examples(load):
    assert load("a,,x\nb,NA,y\nc,3,x\n", header=False).cells("1") == ["a", "b", "c"]
    assert load("Year,2024\nk,y\na,1\n", skip=1).columns == ["k", "y"]
    text = "k,x,y\na,1,2\nb,3,4\nGrand total,4,6\n"
    with pytest.raises(OSError, match="option totals"):
        load(text)
    assert load(text, totals=True).cells("k") == ["a", "b"]
    assert load(text, totals=False).cells("k") == ["a", "b", "Grand total"]


def test_labels_are_taken_as_they_are_spelt(load):
    assert load("x,y\n1,3.10\n2,3.1\n").to_dataset("y", labels=["y"]).classes == ["3.1", "3.10"]


def test_a_second_table_can_take_the_labels_of_the_first(load):
    first = load("x,y\n1,cat\n2,dog\n3,fox\n").to_dataset("y")
    second = load("x,y\n4,dog\n5,fox\n")
    assert second.to_dataset("y", like=first).data.targets.tolist() == [1, 2]
    assert second.labels("y", first.classes)[0].tolist() == [1, 2]
    with pytest.raises(OSError, match="row 2, column 'y' has 'elk'"):
        load("x,y\n6,elk\n").to_dataset("y", like=first)


def test_a_table_of_60000_columns(load):
    numbers = np.arange(120_000).reshape(2, -1)
    names = [f"gene{i}" for i in range(60_000)]
    table = load("\n".join(",".join(map(str, row)) for row in [names, *numbers]))
    examples = table.to_dataset("gene0", ignore=names[1::2])
    assert np.array_equal(examples.data.inputs.numpy(), numbers[:, 2::2])
    assert table.to_dataset("gene0", like=examples).features == names[2::2]
