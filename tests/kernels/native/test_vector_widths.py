"""The other tests run the widest vectors that the processor has. These run the narrower ones."""

import os
import subprocess
import sys

import pytest

from tests.shared import ROOT

VECTOR_TESTS = [
    "tests/kernels/product",
    "tests/kernels/layers",
    "tests/kernels/fused",
    "tests/kernels/nn/test_activations.py",
    "tests/kernels/nn/test_softmax_and_top_k.py",
]


@pytest.mark.parametrize("width", [16, 32])
def test_narrower_vectors(width):
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-qx", "-p", "no:cacheprovider", *VECTOR_TESTS],
        cwd=ROOT,
        env=os.environ | {"HEADRACE_VECTOR_BYTES": str(width)},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout[-3000:]
