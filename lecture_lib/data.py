"""The data sets that ship with the course. `data/README.md` has their credits and licences."""

import gzip

import pandas as pd

from .locations import DATA


def review_sentences() -> pd.DataFrame:
    """2,979 review sentences: `source` (yelp is restaurants), `text`, and the label `sentiment`."""
    return pd.read_csv(DATA / "review_sentences.csv")


def clothing_reviews() -> pd.DataFrame:
    """Clothing reviews: `text`, `rating`, and the label `sentiment`.

    Four or five stars is positive and one or two is negative. Three-star reviews are left out.
    """
    reviews = pd.read_csv(DATA / "clothing_reviews.csv.gz").query("rating != 3")
    sentiment = (reviews["rating"] > 3).map({True: "positive", False: "negative"})
    return reviews.assign(sentiment=sentiment).reset_index(drop=True)


def spambase() -> pd.DataFrame:
    """4,601 e-mails as 57 word and character statistics, and the label `type`."""
    return pd.read_csv(DATA / "spambase.csv.gz")


def breast_cancer() -> pd.DataFrame:
    """569 tumours as 30 measurements of cell nuclei, and the label `diagnosis`."""
    return pd.read_csv(DATA / "breast_cancer.csv")


def adult() -> pd.DataFrame:
    """48,842 people of the 1994 US census, the label `income`, and the makers' own `split`."""
    return pd.read_csv(DATA / "adult.csv.gz")


def digits() -> pd.DataFrame:
    """1,797 handwritten digits as 8 × 8 pixels from 0 to 16, and the label `digit`."""
    return pd.read_csv(DATA / "digits.csv.gz")


def penguins() -> pd.DataFrame:
    """342 penguins as four body measurements, and the label `species`."""
    return pd.read_csv(DATA / "penguins.csv")


def health_conditions() -> pd.DataFrame:
    """4,483 adults of NHANES 2017-2018: eight features, then six self-reported conditions."""
    return pd.read_csv(DATA / "nhanes_conditions.csv.gz")


def seattle_weather() -> pd.DataFrame:
    """1,461 days of weather in Seattle, 2012 to 2015, with temperatures in °C."""
    return pd.read_csv(DATA / "seattle_weather.csv", parse_dates=["date"])


def novel() -> str:
    """The text of Jane Austen's Pride and Prejudice. Underscores mark italics."""
    return gzip.decompress((DATA / "pride_and_prejudice.txt.gz").read_bytes()).decode("utf-8")
