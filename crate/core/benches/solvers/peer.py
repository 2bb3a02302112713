"""Times SPAMS, on one thread and in single precision, on the job that standard input gives."""

import json
import sys
import time

import numpy as np
import spams

job = json.load(sys.stdin)
shared = {"lambda1": job["lambda"], "mode": 2, "numThreads": 1}


def columns(name):
    return np.asfortranarray(np.array(job[name], dtype=np.float32).T)


def timed(function, *arguments, **options):
    began = time.process_time()
    result = function(*arguments, **options)
    return time.process_time() - began, result


def code(atoms):
    return spams.lasso(held_out, D=atoms, pos=job["positive"], **shared)


def objective(atoms):
    codes = code(atoms).toarray().astype(np.float64)
    total = 0.5 * ((held_out - atoms @ codes) ** 2).sum() + job["lambda"] * abs(codes).sum()
    return total / held_out.shape[1]


def time_to_goal(batch, limit):
    """The time of the longest run that is still over 0.1% short of the goal, up to `limit`."""
    short, points = 0.0, 16384
    while short < limit:
        options = {
            "K": job["count"],
            "batchsize": batch,
            "iter": points // batch,
            "posAlpha": job["positive"],
        }
        seconds, atoms = timed(spams.trainDL, training, verbose=False, **options, **shared)
        if objective(atoms) <= 1.001 * job["goal"]:
            break
        short, points = seconds, points * 3 // 2
    return min(short, limit)


held_out = columns("held_out")
if job["job"] == "coding":
    atoms = columns("atoms")
    seconds = min(timed(code, atoms)[0] for _ in range(job["rounds"]))
    json.dump({"seconds": seconds, "objective": objective(atoms)}, sys.stdout)
else:
    training, seconds = columns("training"), 20.0
    # 512 is its default; it gets whichever does best.
    for batch in (512, 2048):
        seconds = time_to_goal(batch, seconds)
    json.dump({"seconds": seconds}, sys.stdout)
