"""Lists the packages and builds the native modules. The metadata is in setup.cfg."""

import configparser
import os
import shlex
import subprocess
import sysconfig
import tempfile
from functools import cache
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


@cache
def branch_alignment() -> list[str]:
    """GCC's or Clang's flag that keeps jumps off 32-byte boundaries, where the target has one.

    Intel's Skylake family does not cache such a jump, so without the flag the speed of a tight
    loop changes by up to 60% with the address at which the linker happens to put it.
    """
    compiler = shlex.split(os.environ.get("CC") or sysconfig.get_config_var("CC"))
    with tempfile.TemporaryDirectory() as folder:
        for flag in ("-Wa,-mbranches-within-32B-boundaries", "-mbranches-within-32B-boundaries"):
            command = [*compiler, "-Werror", flag, "-xc", "-c", os.devnull, "-o", f"{folder}/a.o"]
            if subprocess.run(command, capture_output=True).returncode == 0:
                return [flag]
    return []


def extension(source: Path) -> Extension:
    # No contraction into fused multiply-adds: native loops must give NumPy's exact bits.
    flags = ["-O1" if CHECKED else "-O3", "-g0", "-ffp-contract=off", "-fno-math-errno"]
    folders = {
        source.parent,
        Path("kernels/native"),
        Path("graphs/support"),
        Path("graphs/columns"),
    }
    return Extension(
        module_name(source.with_suffix("")),
        [str(source)],
        depends=sorted(str(header) for folder in folders for header in folder.glob("*.h")),
        include_dirs=[numpy.get_include(), "."],
        define_macros=[("NPY_NO_DEPRECATED_API", "NPY_2_0_API_VERSION")]
        + [("HR_CHECKED", "1")] * CHECKED,
        extra_compile_args=flags + branch_alignment() + SANITIZE,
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


def requirements() -> list[str]:
    """Those of setup.cfg, less google-re2 on musl: it has no wheel there, and no marker says so."""
    config = configparser.ConfigParser()
    config.read("setup.cfg", encoding="utf-8")
    musl = "musl" in (sysconfig.get_config_var("HOST_GNU_TYPE") or "")
    listed = config["options"]["install_requires"].strip().splitlines()
    return [line for line in listed if not (musl and line.startswith("google-re2"))]


setup(
    install_requires=requirements(),
    packages=[module_name(path.parent) for path in find("__init__.py")],
    ext_modules=native_modules(),
    options={"build_ext": {"parallel": os.cpu_count()}},
)
