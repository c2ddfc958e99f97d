import pytest

import lecture_lib as ll
from lecture_lib.locations import DATA


@pytest.mark.parametrize(
    ("loader", "rows", "label", "classes"),
    [
        ("review_sentences", 2979, "sentiment", 2),
        ("spambase", 4601, "type", 2),
        ("breast_cancer", 569, "diagnosis", 2),
        ("adult", 48842, "income", 2),
        ("digits", 1797, "digit", 10),
        ("penguins", 342, "species", 3),
        ("health_conditions", 4483, "stroke", 2),
        ("seattle_weather", 1461, "date", 1461),
    ],
)
def test_tables_load_whole_from_any_folder(loader, rows, label, classes, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    table = getattr(ll.data, loader)()
    assert (len(table), table[label].nunique()) == (rows, classes)
    assert table.notna().all(axis=None)


def test_clothing_reviews_are_labelled_by_their_stars():
    stars = ll.data.clothing_reviews().groupby("sentiment")["rating"].agg(set)
    assert stars.to_dict() == {"negative": {1, 2}, "positive": {4, 5}}


def test_the_novel_is_whole():
    assert ll.data.novel().startswith("PRIDE AND PREJUDICE")
    assert "Chapter 61" in ll.data.novel()


def test_every_file_is_credited():
    credits = (DATA / "README.md").read_text(encoding="utf-8")
    assert all(f"`{file.name}`" in credits for file in DATA.iterdir() if file.suffix != ".md")
