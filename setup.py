"""Builds the native modules. The metadata is in setup.cfg."""

import os
from pathlib import Path

import numpy
from Cython.Build import cythonize
from setuptools import Extension, setup

# `make test-checked` sets this, to run the tests with bounds checks and AddressSanitizer.
CHECKED = os.environ.get("HEADRACE_CHECKED_BUILD") == "1"
SANITIZE = ["-fsanitize=address", "-fno-omit-frame-pointer", "-g"] if CHECKED else []


def extension(source: Path) -> Extension:
    # No contraction into fused multiply-adds: native loops must give NumPy's exact bits.
    flags = ["-O1" if CHECKED else "-O3", "-g0", "-ffp-contract=off", "-fno-math-errno"]
    return Extension(
        ".".join(["headrace", *source.with_suffix("").parts]),
        [str(source)],
        depends=[str(header) for header in source.parent.glob("*.h")],
        include_dirs=[numpy.get_include(), str(source.parent)],
        define_macros=[("NPY_NO_DEPRECATED_API", "NPY_2_0_API_VERSION")],
        extra_compile_args=flags + SANITIZE,
        extra_link_args=SANITIZE,
    )


sources = sorted(path for folder in ("graphs", "kernels") for path in Path(folder).glob("*.pyx"))
setup(
    ext_modules=cythonize(
        [extension(source) for source in sources],
        build_dir="build/cython-checked" if CHECKED else "build/cython",
        compiler_directives={
            "language_level": 3,
            "boundscheck": CHECKED,
            "initializedcheck": CHECKED,
            "wraparound": False,
            "cdivision": True,
        },
    ),
    options={"build_ext": {"parallel": os.cpu_count()}},
)
