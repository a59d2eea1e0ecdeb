"""Builds an sdist and a manylinux wheel into dist/, and tries the wheel as a user would.

The wheel is built from the sdist, which shows that the sdist is whole. It is then installed into a
new environment that has only its own programs on the path, and so no compiler.
"""

import os
import shutil
import subprocess
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
DIST = ROOT / "dist"


def environment(folder: Path) -> Path:
    venv.create(folder, with_pip=True)
    return folder / "bin"


def run(path: str, *command: str | Path) -> None:
    subprocess.run(command, check=True, env={**os.environ, "PATH": path}, cwd=DIST)


def build(folder: Path) -> Path:
    tools = environment(folder / "tools")
    path = os.pathsep.join([str(tools), os.environ["PATH"]])
    run(path, "pip", "install", "-q", "build", "auditwheel", "patchelf")
    print("Building the sdist, and the wheel from it: about 4 minutes on 2 cores.", flush=True)
    run(path, "python", "-m", "build", "--quiet", "--outdir", folder / "built", ROOT)
    [sdist], [wheel] = (list(folder.glob(f"built/*{end}")) for end in (".tar.gz", ".whl"))
    shutil.copy(sdist, DIST)
    run(path, "auditwheel", "repair", "--strip", "--wheel-dir", DIST, wheel)
    [repaired] = DIST.glob("*manylinux*.whl")
    return repaired


def megabytes(folder: Path) -> float:
    return sum(file.stat().st_size for file in folder.rglob("*") if file.is_file()) / 1e6


def try_wheel(wheel: Path, folder: Path) -> None:
    path = str(environment(folder))
    [packages] = folder.glob("lib/*/site-packages")
    empty = megabytes(packages)
    run(path, "pip", "install", "-q", "--only-binary", ":all:", wheel)
    run(path, "python", ROOT / "examples/word_count.py")
    feeds = ["--feed", 'city=["Oslo"]', "--feed", "kilos=[12]"]
    run(path, "headrace", "run", ROOT / "examples/parcel_model", *feeds)
    print(
        f"{wheel.name} has {wheel.stat().st_size / 1e6:.1f} MB. Installed, it takes "
        f"{megabytes(packages / 'headrace'):.0f} MB, and {megabytes(packages) - empty:.0f} MB "
        "with NumPy and its other dependencies."
    )


if __name__ == "__main__":
    shutil.rmtree(DIST, ignore_errors=True)
    DIST.mkdir()
    with tempfile.TemporaryDirectory() as name:
        try_wheel(build(Path(name)), Path(name, "user"))
