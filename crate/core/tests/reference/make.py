"""Writes problems with scikit-learn's solutions to them, for the solvers' tests.

Needs numpy and scikit-learn. Run it from anywhere; it writes beside itself.
"""

import json
from pathlib import Path

import numpy as np
from sklearn.linear_model import Lasso
from sklearn.svm import LinearSVC

random = np.random.default_rng(0)


def unit(rows):
    return (rows / np.linalg.norm(rows, axis=1, keepdims=True)).round(3)


def lasso(name, atoms, points, penalties):
    """The least ½‖x − Da‖² + λ‖a‖₁ for each point."""
    solutions = []
    for penalty in penalties:
        for positive in (True, False):
            # scikit-learn divides the squares by the number of dimensions.
            solver = Lasso(
                penalty / atoms.shape[1],
                fit_intercept=False,
                positive=positive,
                tol=1e-10,
                max_iter=10**6,
            )
            codes = solver.fit(atoms.T, points.T).coef_
            objectives = 0.5 * ((points - codes @ atoms) ** 2).sum(1) + penalty * abs(codes).sum(1)
            solutions.append(
                {
                    "lambda": penalty,
                    "positive": positive,
                    "objectives": objectives.round(8).tolist(),
                }
            )
    return {
        "name": name,
        "atoms": atoms.tolist(),
        "points": points.tolist(),
        "solutions": solutions,
    }


def svm(vectors, costs):
    """The least ½(‖w‖² + b²) + Σ |Cᵢ|·max(0, 1 − sign(Cᵢ)(w·xᵢ + b))²."""
    used = costs != 0
    solver = LinearSVC(C=1, dual=False, tol=1e-10, max_iter=10**6)
    solver.fit(vectors[used], costs[used] > 0, sample_weight=abs(costs[used]))
    return {
        "costs": costs.tolist(),
        "weights": solver.coef_[0].round(6).tolist(),
        "bias": solver.intercept_[0].round(6),
    }


def write(name, content):
    Path(__file__).with_name(name).write_text(json.dumps(content, separators=(",", ":")) + "\n")


def scattered(count, dimensions):
    return unit(random.normal(size=(count, dimensions)))


def clustered(count, centre):
    return unit(centre + 0.4 * scattered(count, len(centre)))


centre, few = scattered(1, 20)[0], scattered(10, 6)
dependent = np.vstack([few, few[:3], -few[3:5], unit(few[:5] + few[5:]), np.zeros((1, 6))])
write(
    "lasso.json",
    [
        lasso("scattered atoms", scattered(100, 35), scattered(10, 35), (0.15, 0.02, 0.6)),
        lasso("atoms of one cluster", clustered(50, centre), clustered(10, centre), (0.15, 0.01)),
        lasso(
            "repeated and dependent atoms",
            dependent,
            np.vstack([scattered(9, 6), few[:1]]),
            (0.15, 0.01),
        ),
    ],
)

classes = np.arange(120) % 3
vectors = unit(abs(scattered(3, 20)[classes] + 0.9 * scattered(120, 20)))
sides = [np.where(classes == one, 1.0, -1.0) for one in range(3)]
uneven = random.uniform(0.1, 3, 120).round(2) * (random.random(120) > 0.2)
costs = [sides[0], 10 * sides[1], 0.05 * sides[1], uneven * sides[2]]
write("svm.json", {"vectors": vectors.tolist(), "solutions": [svm(vectors, one) for one in costs]})
