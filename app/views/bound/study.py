"""A run, with what its bounds are compared against."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import param

from boosting import AdaBoostRun, datasets, scores
from boosting.arrays import Floats

from ... import adaboost_lab
from ...adaboost_lab import AdaBoostPlace, AdaBoostSettings
from ...lesson import Progress
from ...scene import Scene, Study
from ...settings import choice
from ...staged import errors_by_round

TEST_SIZE = 2000


class BoundPlace(AdaBoostPlace):
    whole_rounds = ("weak", "margins")

    view = choice("chain", "proof", "weak", "margins", "noise")
    scale = choice("log", "linear")
    gamma = param.Number(0.1, bounds=(0.01, 0.49), step=0.01)


@dataclass(frozen=True, eq=False)
class BoundStudy(Study[AdaBoostRun]):
    """Each array has one entry a round, from round 0."""

    mean_losses: Floats  # from the scores, not from the Zs that it is shown to equal
    least_margins: Floats
    flipped_shares: Floats
    test_errors: Floats | None  # a printed table has no fresh points


BoundScene = Scene[BoundStudy, BoundPlace]


def _test_errors(settings: AdaBoostSettings, run: AdaBoostRun) -> Floats | None:
    if settings.data in datasets.TABLES:
        return None
    test = datasets.load(settings.data, TEST_SIZE, settings.noise, settings.flips, settings.seed, draw=1)
    return errors_by_round(run, test)


def fit(settings: AdaBoostSettings, progress: Progress) -> BoundStudy:
    study = adaboost_lab.fit(settings, lambda share: progress(0.8 * share))
    run, flipped = study.run, list(study.data.flipped)
    rows = []
    for f in run.staged_scores(run.X):
        leads = (2 * run.codes - 1) * f
        rows.append((np.exp(-leads).mean(), leads.min(), scores.softmax(-leads)[flipped].sum()))
    mean_losses, least_leads, flipped_shares = np.array(rows).T
    least_margins = least_leads / np.append(1, np.cumsum(run.alphas))
    progress(0.9)
    return BoundStudy(
        settings, study.data, run, mean_losses, least_margins, flipped_shares, _test_errors(settings, run)
    )
