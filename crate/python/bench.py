"""Times `push` for the benchmark `native`, on the frames that it has just timed in Rust.

Usage: bench.py FILE WIDTH HEIGHT DEPTH.
It prints the mean milliseconds of a frame, in the best round.
"""

import sys
import time

import kinelet
import numpy as np

ROUNDS = 5
path, (width, height, depth) = sys.argv[1], map(int, sys.argv[2:])
frames = np.fromfile(path, np.uint8).reshape(-1, height, width, depth)


def milliseconds():
    recognizer = kinelet.Recognizer()
    began = time.thread_time()
    for index, frame in enumerate(frames):
        recognizer.push(frame, index / 30)
    return 1000 * (time.thread_time() - began) / len(frames)


print(min(milliseconds() for _ in range(ROUNDS)))
