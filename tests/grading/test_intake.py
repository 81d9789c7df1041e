"""Finding the submissions, and whose they are."""

import zipfile

import pytest

from melonlab.grading.classroom import intake
from melonlab.grading.classroom.intake import find_entries
from melonlab.grading.classroom.students import student_of
from melonlab.grading.submission import UnreadableError
from tests.grading.submissions import zipped


def contents(*paths):
    found = {}
    for entry in find_entries(list(paths)):
        try:
            found["/".join(entry.parts)] = entry.read()
        except UnreadableError as error:
            found["/".join(entry.parts)] = str(error)
    return found


@pytest.mark.parametrize(
    ("path", "student"),
    [
        ("lilei_123_456_05_clustering-2.ipynb", ("lilei", "123")),
        ("lilei_LATE_123_456_a[1].ipynb.json", ("lilei", "123")),
        ("hw_2027_01_02.zip/韩梅梅_7_8_x.ipynb", ("韩梅梅", "7")),
        ("lilei_123_456_work.zip/other_9_9_x.ipynb", ("lilei", "123")),
        ("Li Lei_12_assignsubmission_file_/05_clustering.ipynb", ("Li Lei", "12")),
        ("Li Lei_12_assignsubmission_file/deep/a.ipynb", ("Li Lei", "12")),
        ("Li Lei_12_assignsubmission_file_a.ipynb", ("Li Lei", "12")),
        ("week 3/Li Lei/exercises/05_clustering (1).ipynb", ("Li Lei", "")),
        ("Li Lei.ipynb", ("Li Lei", "")),
        ("Li Lei/homework.ipynb", ("Li Lei/homework", "")),
        ("Jose\u0301.ipynb", ("José", "")),
    ],
)
def test_whose_file(path, student):
    assert student_of(tuple(path.split("/"))) == student


def test_folders_and_zips_give_the_same_files_without_the_litter(tmp_path):
    files = {
        "a/x[1].ipynb": b"1",
        "a/y.IPYNB.json": b"2",
        "a/essay.pdf": b"3",
        "a/more.zip": zipped({"z.ipynb": b"4", "deeper.zip": zipped({"w.ipynb": b"5"})}),
        "a/.ipynb_checkpoints/x-checkpoint.ipynb": b"",
        "__MACOSX/a/._x.ipynb": b"",
        ".DS_Store": b"",
    }
    (tmp_path / "all.zip").write_bytes(zipped(files))
    zipfile.ZipFile(tmp_path / "all.zip").extractall(tmp_path / "folder")
    expected = {
        "a/x[1].ipynb": b"1",
        "a/y.IPYNB.json": b"2",
        "a/essay.pdf": "it is not a notebook (.ipynb)",
        "a/more.zip/z.ipynb": b"4",
        "a/more.zip/deeper.zip": "it is not a notebook (.ipynb)",
    }
    assert contents(tmp_path / "all.zip") == expected
    del expected["a/more.zip/deeper.zip"]  # a folder is one level of zip fewer
    assert contents(tmp_path / "folder") == expected | {"a/more.zip/deeper.zip/w.ipynb": b"5"}
    assert len(find_entries([tmp_path / "folder", tmp_path / "folder/a"])) == 5


@pytest.mark.parametrize("encoding", ["gbk", "utf-8"])
@pytest.mark.parametrize(
    "name", ["张伟_123_456_聚类.ipynb", "李雷.ipynb", "王芳_1_assignsubmission_file_/a.ipynb"]
)
def test_chinese_names_in_a_zip_that_does_not_say_its_encoding(tmp_path, encoding, name):
    stand_in = "n" * len(name.encode(encoding))
    archive = zipped({stand_in: b"1"}).replace(stand_in.encode(), name.encode(encoding))
    (tmp_path / "all.zip").write_bytes(archive)
    assert contents(tmp_path / "all.zip") == {name: b"1"}


def test_a_zip_writes_nothing_and_a_link_is_not_followed(tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "secret.ipynb").write_bytes(b"secret")
    (tmp_path / "in/link.ipynb").symlink_to(tmp_path / "secret.ipynb")
    (tmp_path / "in/a.zip").write_bytes(
        zipped({"../../out.ipynb": b"1", f"{tmp_path}/abs.ipynb": b"2"})
    )
    before = set(tmp_path.rglob("*"))
    assert set(contents(tmp_path / "in").values()) == {b"1", b"2", "it is a link to another file"}
    assert set(tmp_path.rglob("*")) == before


@pytest.mark.parametrize(
    ("archive", "cause"),
    [
        (lambda: b"not a zip", "cannot be opened"),
        (lambda: zipped({}), "is empty"),
        (lambda: zipped({"a.ipynb": bytes(51 * 10**6)}), "over 50 MB"),
        (lambda: zipped({f"{i}.ipynb": bytes(25 * 10**6) for i in range(3)}), "or 60 MB"),
        (lambda: zipped({"in.zip": zipped({f"{i}": b"" for i in range(101)})}), "over 100 files"),
        (lambda: zipped({"a.ipynb": b"1"}, zipfile.ZIP_BZIP2), "unusual method"),
        (lambda: zipped({"a.ipynb": b"good"}, zipfile.ZIP_STORED).replace(b"good", b"evil"), "CRC"),
    ],
)
def test_a_bad_zip_gets_one_row_with_the_cause(tmp_path, monkeypatch, archive, cause):
    monkeypatch.setattr(intake, "MAX_ZIP_MB", 60)
    (tmp_path / "a.zip").write_bytes(archive())
    (said,) = contents(tmp_path / "a.zip").values()
    assert cause in said
