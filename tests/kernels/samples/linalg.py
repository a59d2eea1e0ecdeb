import numpy as np

A = np.float32([[[4, 1, 0.5], [1, 3, -1], [0.5, -1, 5]], [[2, 0.5, 0], [0.5, 7, 1], [0, 1, 3]]])
B = np.arange(12, dtype=np.float32).reshape(2, 3, 2) ** 2 - 5
ZERO, AUTO, BAND = np.zeros((), np.float32), np.array(-1, np.int32), np.int32([-1, 1])

SAMPLES = {
    "MatrixSolveLs": [
        {"matrix": B, "rhs": A, "l2_regularizer": np.array(0.5), "fast": fast}
        for fast in (True, False)
    ],
    "Qr": [{"input": B}, {"input": B, "full_matrices": True}],
    "Svd": [{"input": B}, {"input": B, "full_matrices": True}, {"input": B, "compute_uv": False}],
    "Eig": [{"input": A, "Tout": "complex64", "compute_v": v} for v in (True, False)],
    "TridiagonalSolve": [{"diagonals": A + 3, "rhs": B}],
    "TridiagonalMatMul": [
        {"superdiag": A[:, :1], "maindiag": A[:, 1:2], "subdiag": A[:, 2:], "rhs": B}
    ],
    "Cross": [{"a": A, "b": A * A}],
    "EuclideanNorm": [{"input": x, "axis": np.int32([0, -1])} for x in (A, B.astype(np.int32))],
    "Diag": [{"diagonal": B[0]}],
    "DiagPart": [{"input": A[0]}],
    "MatrixDiag": [{"diagonal": B}],
    "MatrixDiagPart": [{"input": B}],
    "MatrixSetDiag": [{"input": A, "diagonal": B[..., 0]}],
}
for name in [
    "Cholesky", "MatrixDeterminant", "LogMatrixDeterminant", "MatrixInverse", "Lu",
    "SelfAdjointEigV2", "MatrixSquareRoot",
]:  # fmt: skip
    SAMPLES[name] = [{"input": A}, {"input": A[0].astype(np.float16)}]
for name in ("MatrixSolve", "MatrixTriangularSolve", "BandedTriangularSolve"):
    SAMPLES[name] = [{"matrix": A + 2, "rhs": B, "adjoint": flip} for flip in (False, True)]
for version in ("V2", "V3"):
    SAMPLES[f"MatrixDiag{version}"] = [
        {"diagonal": A, "k": BAND, "num_rows": AUTO, "num_cols": AUTO, "padding_value": ZERO}
    ]
    SAMPLES[f"MatrixDiagPart{version}"] = [{"input": B, "k": BAND, "padding_value": ZERO}]
    SAMPLES[f"MatrixSetDiag{version}"] = [{"input": A, "diagonal": -A, "k": BAND}]
