import re
import signal
import subprocess
import sys

import kinelet
import numpy as np
import pytest
from conftest import BINARY, COMMAND, ROOT, drawn, events_of, json_lines, output, save, timed


def test_the_events_are_the_binarys(waving, tmp_path):
    watch = ["watch", "--json", "--repetitions", save(waving, tmp_path / "wave.y4m")]
    printed = output(BINARY, *watch)
    assert output(COMMAND, *watch) == printed
    events = events_of(kinelet.Recognizer(), waving)
    assert events[0].label == "wave"
    for event, expected in zip(events, json_lines(printed), strict=True):
        expected |= {"score": np.float32(expected["score"])} if event.score else {}
        assert {name: getattr(event, name) for name in expected} == expected


def test_every_layout_of_an_array_gives_the_same_events():
    frames = drawn("wave,still")
    rgb = np.stack([frames, frames, frames // 2], axis=-1)
    expected = events_of(kinelet.Recognizer(), rgb)
    assert expected[0].label == "wave"
    for layout in [
        rgb[..., ::-1].copy()[..., ::-1],
        np.pad(rgb, [(0, 0), (3, 5), (7, 2), (0, 0)])[:, 3:-5, 7:-2],
        rgb[:, ::-1, ::-1].copy()[:, ::-1, ::-1],
        rgb[..., [0, 1, 2, 0]].copy(),
        rgb.transpose(0, 3, 1, 2).copy().transpose(0, 2, 3, 1),
    ]:
        assert events_of(kinelet.Recognizer(), layout) == expected


def test_an_empty_environment_is_enough(tmp_path):
    output(sys.executable, "-m", "venv", "--without-pip", tmp_path)
    python = tmp_path / "bin/python"
    (wheel,) = (ROOT / "target/test-wheel").glob("*-abi3-*.whl")
    output(sys.executable, "-m", "pip", "--python", python, "install", "--no-index", wheel)
    program = """if True:
        import sys, kinelet
        recognizer, index = kinelet.Recognizer(), 0
        while pixels := sys.stdin.buffer.read(120 * 160):
            frame, index = memoryview(pixels).cast("B", (120, 160)), index + 1
            for event in recognizer.push(frame, index / 25):
                print(event)"""
    printed = output(python, "-c", program, stdin=drawn("wave,still").tobytes())
    assert printed.startswith(b"Event(type='action', label='wave', at=")
    assert b"swipe-left" in output(tmp_path / "bin/kinelet", "inspect")


def test_the_readme_runs_and_what_it_teaches_fires(capsys, tmp_path):
    clips = [("Hello", "wave"), ("hello ", "wave,wave"), ("down", "squat")]
    names = {
        "frames": timed(drawn("wave,still")),
        "clips": [(label, timed(drawn(actions))) for label, actions in clips],
    }
    readme = (ROOT / "crate/python/README.md").read_text()
    for block in re.findall(r"```python\n(.*?)```", readme, re.DOTALL):
        exec(block, names)  # noqa: S102
    assert capsys.readouterr().out == "wave\n"
    assert names["recognizer"].actions == ["down", "hello"]

    model = kinelet.teach(names["examples"], keep_actions=True)
    (tmp_path / "mine.kinelet").write_bytes(model)
    for source in [model, tmp_path / "mine.kinelet", kinelet.to_link(model, "page.html")]:
        events = events_of(kinelet.Recognizer(source), drawn("wave,still"))
        assert events[0].label == "hello"


def test_options_reach_the_recognizer():
    waving = drawn("wave,still")
    assert events_of(kinelet.Recognizer(allow=["squat", "jump"]), waving) == []
    first = events_of(kinelet.Recognizer(people=2), waving)[0]
    assert (first.person, len(first.box)) == (1, 4)
    fitness = kinelet.Recognizer("fitness")
    assert list(fitness.scores) == [*fitness.actions, "none"]
    assert "push-up" in fitness.actions


@pytest.mark.parametrize(
    ("array", "error", "words"),
    [
        (np.zeros((120, 160), np.float32), TypeError, "uint8"),
        (None, TypeError, "array of bytes"),
        (np.zeros((3, 120, 160), np.uint8), ValueError, r"\[3, 120, 160\]"),
        (np.zeros((0, 160), np.uint8), ValueError, "each side"),
    ],
)
def test_a_bad_frame_is_refused_with_the_cause(array, error, words):
    with pytest.raises(error, match=words):
        kinelet.Recognizer().push(array, 0)


@pytest.mark.parametrize("step", [1, 40, 40_000])
def test_times_in_another_unit_are_refused(step):
    recognizer = kinelet.Recognizer()
    with pytest.raises(ValueError, match="give seconds"):
        for index, frame in enumerate(drawn("wave,still")):
            recognizer.push(frame, index * step)


def test_bad_models_and_options_are_refused():
    with pytest.raises(FileNotFoundError, match="missing.kinelet"):
        kinelet.Recognizer("missing.kinelet")
    with pytest.raises(ValueError, match="not a Kinelet model"):
        kinelet.Recognizer(b"a photograph, perhaps")
    with pytest.raises(ValueError, match="no action"):
        kinelet.Recognizer(allow=["fly"])


def test_ctrl_c_ends_the_command_as_it_ends_the_binary(tmp_path):
    words = [COMMAND, "watch", "--live", save(drawn("wave,wave"), tmp_path / "wave.y4m")]
    with subprocess.Popen(words, stdout=subprocess.PIPE) as watch:
        assert b"wave" in watch.stdout.readline()
        watch.send_signal(signal.SIGINT)
        assert b"wave ended" in watch.stdout.read()
    assert watch.returncode == 0
