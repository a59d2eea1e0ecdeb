import numpy as np
import pytest

import headrace as hr
from tests.kernels.samples.gradients import CTC


def ctc_loss(**changes):
    return hr.ops.CTCLoss(**CTC | changes)


@pytest.mark.parametrize(
    ("attrs", "loss", "second_step"),
    [
        ({}, [4.233335, 4.470094], [0.04712, 0.00556, -0.05269, -0.46502, 0.00638, 0.45864]),
        (
            {"ctc_merge_repeated": False},
            [5.37417, 4.494683],
            [0.04712, 0.00547, -0.05259, -0.45288, 0.00638, 0.4465],
        ),
        (
            {"preprocess_collapse_repeated": True},
            [6.087605, 4.470094],
            [0.04712, -0.03795, -0.00918, -0.46502, 0.00638, 0.45864],
        ),
    ],
)
def test_tensorflows_answers(attrs, loss, second_step):
    got, gradient = ctc_loss(**attrs)
    np.testing.assert_allclose(got, loss, 1e-6)
    np.testing.assert_allclose(gradient[1].ravel(), second_step, atol=1e-5)
    assert not gradient[2:, 1].any()


def test_too_few_steps():
    # Two equal labels need a blank between them.
    assert ctc_loss(sequence_length=[2, 2])[0][0] == np.inf
    loss, gradient = ctc_loss(sequence_length=[1, 2], ignore_longer_outputs_than_inputs=True)
    assert loss[0] == 0 and not gradient[:, 0].any()


def test_labels_that_are_all_padding_have_the_loss_of_blanks():
    blanks = hr.ops.LogSoftmax(CTC["inputs"][:, 0])[:, 2]
    np.testing.assert_allclose(ctc_loss(labels_values=[2, 9, 0])[0][0], -blanks.sum(), 1e-6)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"sequence_length": [1, 2]}, "sequence 0 has more labels than steps"),
        ({"sequence_length": [5, 2]}, r"sequence_length\[0\]"),
        ({"sequence_length": [4]}, "batch sizes"),
        ({"labels_values": [2, 1, 0]}, "follows a blank"),
        ({"labels_values": [1, -1, 0]}, "negative"),
        ({"labels_indices": [[0, 1], [0, 0], [1, 0]]}, "in order"),
        ({"labels_indices": [[0, 0], [0, 1], [2, 0]]}, "rows of labels_indices"),
    ],
)
def test_refusals(changes, message):
    with pytest.raises(hr.errors.InvalidArgumentError, match=message):
        ctc_loss(**changes)
