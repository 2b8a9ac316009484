import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.preprocessing import StandardScaler, scale

import core
from core.folds import stratified_folds
from core.paths import cross_validated_loss, penalty_path
from core.samples import load

FRAME = load("breast_cancer")
X, Y = FRAME.drop(columns="diagnosis").to_numpy(), FRAME["diagnosis"].to_numpy()


@pytest.mark.parametrize("l1_ratio", [1, 0.5])
def test_the_path_starts_exactly_where_the_first_weight_leaves_zero(l1_ratio):
    path = penalty_path(scale(X), Y, l1_ratio, steps=12)
    just_below = penalty_path(scale(X), Y, l1_ratio, [0.999 * path.strengths[0]])
    assert (path.nonzeros[0], just_below.nonzeros[0]) == (0, 1)
    for strength, coef in zip(path.strengths, path.coefs, strict=True):
        cold = core.fit(scale(X), Y, strength * l1_ratio, strength * (1 - l1_ratio))
        assert_allclose(coef, cold.coef, atol=1e-7)


def test_l2_never_gives_a_zero():
    assert (penalty_path(scale(X), Y, l1_ratio=0, steps=8).nonzeros == 30).all()


def test_held_out_loss_equals_a_pipeline_that_scales_on_training_rows():
    strengths, data = [1, 0.01, 1e-4], np.column_stack([X, np.ones(len(X))])
    result = cross_validated_loss(data, Y, strengths, l1_ratio=0, folds=3, seed=4)
    for fold, losses in enumerate(result.losses):
        held = stratified_folds(Y, 3, 4) == fold
        scaled = StandardScaler().fit(data[~held]).transform(data)
        for strength, loss in zip(strengths, losses, strict=True):
            c = 1 / (strength * (~held).sum())
            peer = LogisticRegression(C=c, solver="newton-cholesky", tol=1e-12)
            scores = peer.fit(scaled[~held], Y[~held]).predict_proba(scaled[held])
            assert loss == pytest.approx(log_loss(Y[held], scores), rel=1e-6)
    assert result.best == 0.01


def test_a_class_of_one_row_cannot_be_cross_validated():
    with pytest.raises(core.InputError, match="two rows of every class"):
        cross_validated_loss([1, 2, 3, 4], [0, 0, 0, 1], [0.1])
