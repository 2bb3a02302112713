"""Other people's readers open what `kinelet segments` writes."""

import csv
import html
import io

import pympi
import pytest
import webvtt
from conftest import COMMAND, drawn, json_lines, output, save

LABELS = {"wave": '=<b>"Tom" & é --> 1', "squat": "down"}


@pytest.fixture(scope="module")
def segments(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tables")
    with (folder / "takes.csv").open("w") as file:
        rows = [(save(drawn(one), folder / f"{one}.y4m"), LABELS[one]) for one in LABELS]
        csv.writer(file).writerows([("path", "label"), *rows])
    output(COMMAND, "teach", folder / "takes.csv", "-o", folder / "mine.kinelet")
    video = save(drawn("wave,still,squat,still"), folder / "a & b.y4m")
    words = [COMMAND, "segments", "-m", folder / "mine.kinelet", video, "--format"]
    return lambda kind: output(*words, kind).decode()


@pytest.fixture(scope="module")
def rows(segments):
    found = json_lines(segments("json"))
    assert {row["label"] for row in found} == set(LABELS.values())
    return found


def test_csv(segments, rows):
    for read, row in zip(csv.DictReader(io.StringIO(segments("csv"))), rows, strict=True):
        label = row["label"].replace("=", "'=")
        assert read == {name: str(value) for name, value in row.items()} | {"label": label}


def test_webvtt(segments, rows):
    for cue, row in zip(webvtt.from_string(segments("vtt")), rows, strict=True):
        assert html.unescape(cue.raw_text) == row["label"]
        assert [cue.start, cue.end] == [f"00:00:{row[name]:06.3f}" for name in ["start", "end"]]


def test_elan(segments, rows, tmp_path):
    (tmp_path / "a.eaf").write_text(segments("eaf"))
    file = pympi.Eaf(str(tmp_path / "a.eaf"))
    spans = [(round(1000 * row["start"]), round(1000 * row["end"])) for row in rows]
    for tier, column in [("action", "label"), ("count", "count"), ("score", "score")]:
        read = [found[:3] for found in file.get_annotation_data_for_tier(tier)]
        assert read == [(*span, str(row[column])) for span, row in zip(spans, rows)]
    assert file.media_descriptors[0]["MEDIA_URL"].endswith("/a%20%26%20b.y4m")
