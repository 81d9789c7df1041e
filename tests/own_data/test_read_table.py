import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from melonlab import datasets
from melonlab.datasets import read_table

MELONS = datasets.load("watermelon_4_0", language="zh")
PEOPLE = pd.DataFrame(
    {
        "name": ["Renée, Jr.", "Jürgen", "Zoë; B", "Ana"],
        "height": [1.65, np.nan, 1.8, -0.125],
        "pay": [1200, 35000, 7, 0],
        "member": [True, False, True, True],
        "code": ["007", "012", "100", "042"],
    }
)


@pytest.fixture
def read(tmp_path):
    def run(content, **options):
        (tmp_path / "t.csv").write_bytes(content.encode() if isinstance(content, str) else content)
        return read_table(tmp_path / "t.csv", **options)

    return run


@pytest.mark.parametrize(
    ("sep", "decimal"), [(",", "."), (";", ","), (";", "."), ("\t", "."), ("\t", ","), (",", ",")]
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "legacy"])
@pytest.mark.parametrize(
    ("table", "legacy"), [(MELONS, "gbk"), (PEOPLE, "cp1252")], ids=["zh", "western"]
)
def test_however_it_was_saved_it_reads_the_same(read, table, legacy, encoding, sep, decimal):
    text = table.to_csv(index=False, sep=sep, decimal=decimal, lineterminator="\r\n")
    blank = sep * (table.shape[1] - 1)
    head, first, rest = text.split("\r\n", 2)
    dressed = (
        f"Survey 2026\r\n\r\n{head}\r\n{blank}\r\n{first}\r\n\r\n{rest}{blank}\r\nSource: us\r\n"
    )
    for version in (text, dressed):
        assert_frame_equal(
            read(version.encode(legacy if encoding == "legacy" else encoding)), table
        )


@pytest.mark.parametrize(
    "text",
    [
        " a , b \n 1 , 2.5\n3,  4 \n5,6\n",
        "a,b,\n1,2.5,\n3,4,\n5,6,",
        ",a,b\r,1,2.5\r,3,4\r,5,6",
        "sep=;\na;b\n1;2,5\n3;4\n5;6",
        "a,b\nkg,cm\n1,2.5\n3,4\n5,6\nTotal,12.5",
        "a|b\n１|２.５\n3|4\0\n5|6",
    ],
)
def test_stray_things_around_the_table(read, text):
    assert_frame_equal(read(text), pd.DataFrame({"a": [1, 3, 5], "b": [2.5, 4, 6]}))


def test_a_little_chinese_in_utf8_stays_chinese(read):
    assert set(read("id,sex,mass\n" + "12,雄,3750\n" * 30)["sex"]) == {"雄"}


def test_one_column_settles_another(read):
    assert read("a;b\n1.234;0,5\n2.000;1").to_dict("list") == {"a": [1234, 2000], "b": [0.5, 1]}
    assert read('a,b\n"1,234.5",x\n2,y')["a"].tolist() == [1234.5, 2]


@pytest.mark.parametrize(
    ("text", "cause", "option", "column"),
    [
        (
            "a;b\n1,234;x\n2,500;y",
            "line 2, 1,234 in the column 'a'.*decimal=",
            {"decimal": ","},
            [1.234, 2.5],
        ),
        ("a;b\n1.234;x\n2.500;y", "decimal=", {"decimal": ","}, [1234, 2500]),
        ("1,x\n2,y\n3,z", "header=None", {"header": None}, [1, 2, 3]),
        ("2020,2021\n5,6\n7,8", "header=1", {"header": 1}, [5, 7]),
    ],
)
def test_an_ambiguous_file_names_the_argument_that_settles_it(read, text, cause, option, column):
    with pytest.raises(ValueError, match=cause):
        read(text)
    assert read(text, **option).iloc[:, 0].tolist() == column


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        ("a,b\n", "no rows"),
        ("a,b\n1,2\n3,4,5\n6,7\n8,9", "Line 3 has 3 cells"),
        ("a,b,c\n1,2,3\n4,5,6\n7,8", "Line 4 has 2 cells"),
        (np.random.default_rng(0).bytes(4000), "not look like text"),
        (bytes(21_000_000), "over 20 MB"),
    ],
    ids=range(6),
)
def test_a_bad_file_is_refused_with_the_cause(read, content, cause):
    with pytest.raises(ValueError, match=cause):
        read(content)


def test_xlsx(tmp_path):
    path = tmp_path / "t.xlsx"
    with pd.ExcelWriter(path) as book:
        PEOPLE.to_excel(book, sheet_name="people", index=False, startrow=2, startcol=1)
        book.sheets["people"]["A1"] = "A title"
        book.book.create_sheet("unused")
    assert_frame_equal(read_table(path), PEOPLE)
    with pd.ExcelWriter(path, mode="a") as book:
        MELONS.to_excel(book, sheet_name="melons", index=False)
    with pytest.raises(ValueError, match="sheet='people'"):
        read_table(path)
    assert_frame_equal(read_table(path, sheet="melons"), MELONS)
    path.write_text("a,b")
    with pytest.raises(ValueError, match="not an xlsx"):
        read_table(path)
