import numpy as np

from headrace.kernels.native._rows import compact
from tests.support import assert_same

X = np.arange(300_000.0).reshape(300, -1)[:, ::2]


def test_a_large_result_is_aligned_and_owns_its_memory():
    before = np._core.multiarray.get_handler_name()
    result = compact(X, 1)
    assert result.ctypes.data % 64 == 0
    assert result.flags.owndata
    assert np._core.multiarray.get_handler_name() == before
    result.resize(400_000)
    assert_same(result, np.concatenate([X.ravel(), np.zeros(250_000)]))


def test_a_block_is_never_in_two_arrays():
    kept = [compact(X[: 20 + n % 50] + n, 1)[::2] for n in range(200)]
    del kept[::2]
    kept += [compact(X[:, ::-1], 1) for _ in range(50)]
    for n, array in enumerate(kept[:100]):
        assert_same(array, (X[: 20 + (2 * n + 1) % 50] + 2 * n + 1)[::2])
