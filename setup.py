"""Lists the packages and builds the native modules. The metadata is in setup.cfg."""

import os
from pathlib import Path

import numpy
from Cython.Build import cythonize
from setuptools import Extension, setup

# `make test-checked` sets this, to run the tests with bounds checks and AddressSanitizer.
CHECKED = os.environ.get("HEADRACE_CHECKED_BUILD") == "1"
SANITIZE = ["-fsanitize=address", "-fno-omit-frame-pointer", "-g"] if CHECKED else []
FOLDERS = ("api", "engine", "executors", "graphs", "kernels")


def module_name(path: Path) -> str:
    """Follows `package_dir` in setup.cfg, by which api/ is the package itself."""
    return ".".join(["headrace", *path.parts]).replace("headrace.api", "headrace")


def extension(source: Path) -> Extension:
    # No contraction into fused multiply-adds: native loops must give NumPy's exact bits.
    flags = ["-O1" if CHECKED else "-O3", "-g0", "-ffp-contract=off", "-fno-math-errno"]
    folders = {source.parent, Path("kernels/native")}
    return Extension(
        module_name(source.with_suffix("")),
        [str(source)],
        depends=sorted(str(header) for folder in folders for header in folder.glob("*.h")),
        include_dirs=[numpy.get_include(), "."],
        define_macros=[("NPY_NO_DEPRECATED_API", "NPY_2_0_API_VERSION")],
        extra_compile_args=flags + SANITIZE,
        extra_link_args=SANITIZE,
    )


def find(pattern: str) -> list[Path]:
    return sorted(path for folder in FOLDERS for path in Path(folder).rglob(pattern))


def native_modules() -> list[Extension]:
    modules: list[Extension] = cythonize(
        [extension(source) for source in find("*.pyx")],
        build_dir="build/cython-checked" if CHECKED else "build/cython",
        compiler_directives={
            "language_level": 3,
            "boundscheck": CHECKED,
            "initializedcheck": CHECKED,
            "wraparound": False,
            "cdivision": True,
        },
    )
    # A .pyx file names its own language, so it is known only now. Clang refuses this flag for C.
    for module in modules:
        if module.language == "c++":
            module.extra_compile_args = [*module.extra_compile_args, "-std=c++17"]
    return modules


setup(
    packages=[module_name(path.parent) for path in find("__init__.py")],
    ext_modules=native_modules(),
    options={"build_ext": {"parallel": os.cpu_count()}},
)
