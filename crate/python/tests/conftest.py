"""These tests run on the built wheel, which `cargo xtask test python` installs."""

import json
import subprocess
import sys
from functools import cache
from pathlib import Path

import numpy as np
import pytest

ROOT = Path(__file__).parents[3]
BINARY = ROOT / "target/debug/kinelet"
COMMAND = Path(sys.executable).parent / "kinelet"
REAL = ROOT / "../shared/data/kth/handwaving/person15_handwaving_d1.mp4"
WIDTH, HEIGHT, FPS = 160, 120, 25


def output(*words, stdin=None):
    return subprocess.run(words, input=stdin, capture_output=True, check=True).stdout


def grey(video):
    raw = ["-s", f"{WIDTH}x{HEIGHT}", "-pix_fmt", "gray", "-f", "rawvideo", "-"]
    pixels = output("ffmpeg", "-i", "-", *raw, stdin=video)
    return np.frombuffer(pixels, np.uint8).reshape(-1, HEIGHT, WIDTH)


@cache
def drawn(actions):
    options = ["--clean", "--size", "320x240", "--fps", str(FPS)]
    return grey(output(ROOT / "target/debug/kinelet-puppet", actions, *options))


def save(frames, path):
    header = f"YUV4MPEG2 W{WIDTH} H{HEIGHT} F{FPS}:1 Ip A1:1 Cmono XCOLORRANGE=FULL\n"
    body = b"".join(b"FRAME\n" + frame.tobytes() for frame in frames)
    path.write_bytes(header.encode() + body)
    return path


def timed(frames):
    return [(frame, index / FPS) for index, frame in enumerate(frames)]


def events_of(recognizer, frames):
    pushed = [recognizer.push(*frame) for frame in timed(frames)]
    return [event for events in pushed for event in events] + recognizer.flush()


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]


@pytest.fixture(scope="session", params=["drawn", "real"])
def waving(request):
    if request.param == "drawn":
        return drawn("wave,still")
    if not REAL.exists():
        pytest.skip("needs ../shared/data")
    return grey(output("ffmpeg", "-i", REAL, "-t", "11", "-f", "yuv4mpegpipe", "-"))
