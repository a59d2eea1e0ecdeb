"""Imports go one way, with no cycles, and heavy packages load only when they are used."""

import ast
import importlib.util
import subprocess
import sys

import networkx as nx

import headrace as hr
from tests.shared import ROOT

MAY_IMPORT = {
    "graphs": {"graphs"},
    "kernels": {"graphs", "kernels"},
    "executors": {"graphs", "executors"},
    "engine": {"graphs", "kernels", "executors", "engine"},
    "api": {"graphs", "kernels", "executors", "engine", "api"},
}
# Within each folder: the layers, lowest first. A sub-folder imports only from lower layers.
# "." stands for the folder's own files.
LAYERS = {
    "graphs": [
        ". support", "columns", "types", "ops", "ir", "rewriting", "formats passes",
        "formats/common", "formats/frames", "formats/checkpoint formats/graphdef",
        "formats/node_link", "formats/graphml formats/saved_model",
    ],
    "kernels": [
        ". common native", "product strings", "basic control csv example fused math random segment",
        "array nn numpy_calls signal special unique",
        "conv linalg quantize recurrent sorting sparse state",
        "image layers ragged", "cross",
    ],
    "executors": [".", "threaded dask"],
    "engine": [
        ". drawing", "building profiling", "eager io", "running sparse", "tracing functional",
        "function_nodes numpy_rules",
    ],
    "api": [".", "cli"],
}  # fmt: skip
# These start or register what is above them.
ENTRY_POINTS = {"headrace.__main__", "headrace.executors"}
MAX_FILES = 25
HEAVY = [
    "PIL", "cramjam", "dask", "distributed", "google", "google_crc32c", "matplotlib", "nanoarrow",
    "networkx", "pandas", "polars", "pyarrow", "pygraphviz", "pyperf", "rapidfuzz", "re2", "rich",
    "scipy", "tensorflow", "threadpoolctl",
]  # fmt: skip


def module_name(path):
    parts = [part for part in path.relative_to(ROOT).with_suffix("").parts if part != "api"]
    return ".".join(["headrace", *parts]).removesuffix(".__init__")


# A native module is known by its stub.
FILES = {
    module_name(path): path
    for pattern in ("*.pyi", "*.py")
    for folder in MAY_IMPORT
    for path in (ROOT / folder).rglob(pattern)
}


def imports(tree, package, nested=False):
    """Each of our modules that is imported at run time, and whether from inside a function."""
    for node in ast.iter_child_nodes(tree):
        if isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
            continue
        targets = []
        if isinstance(node, ast.Import):
            targets = [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            base = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
            targets = [
                f"{base}.{a.name}" if f"{base}.{a.name}" in FILES else base for a in node.names
            ]
        yield from ((target, nested) for target in targets if target in FILES)
        yield from imports(node, package, nested or isinstance(node, ast.FunctionDef))


def all_imports():
    for name, path in FILES.items():
        package = name if path.name == "__init__.py" else name.rpartition(".")[0]
        for target, nested in imports(ast.parse(path.read_text(encoding="utf-8")), package):
            yield name, target, nested


def folder(name):
    return FILES[name].relative_to(ROOT).parts[0]


def test_imports_go_one_way_from_the_top_of_each_file():
    found = list(all_imports())
    assert len(found) > len(FILES)
    assert [(a, b) for a, b, _ in found if folder(b) not in MAY_IMPORT[folder(a)]] == []
    assert [(a, b) for a, b, nested in found if nested] == []
    assert list(nx.simple_cycles(nx.DiGraph([(a, b) for a, b, _ in found]))) == []


def sub_folder(name):
    return "/".join(FILES[name].relative_to(ROOT).parts[1:-1]) or "."


def layer(name):
    [number] = [n for n, row in enumerate(LAYERS[folder(name)]) if sub_folder(name) in row.split()]
    return number


def test_sub_folders_import_only_from_lower_layers():
    pairs = {
        (a, b) for a, b, _ in all_imports() if folder(a) == folder(b) and a not in ENTRY_POINTS
    }
    crossing = [(a, b) for a, b in pairs if sub_folder(a) != sub_folder(b)]
    assert len(crossing) > 100
    assert [(a, b) for a, b in crossing if layer(b) >= layer(a)] == []
    assert [(a, b) for a, b in crossing if "formats" in a and "passes" in b] == []


def test_each_folder_is_small_and_says_what_belongs_in_it():
    for path in {path.parent for path in FILES.values()}:
        files = [file for file in path.iterdir() if file.is_file() and file.suffix != ".so"]
        assert len(files) <= MAX_FILES, path
        assert ast.get_docstring(ast.parse((path / "__init__.py").read_bytes())), path


def test_eager_calls_load_no_heavy_package():
    script = (
        "import sys, headrace as hr; hr.unique([1, 1]); hr.ops.AddV2(1, 2); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "headrace" in loaded
    assert [name for name in HEAVY if name in loaded] == []


def test_the_public_names_are_those_in_all():
    plain = {name for name, value in vars(hr).items() if not isinstance(value, type(hr))}
    assert {name for name in plain if not name.startswith("_")} <= set(hr.__all__)
    assert all(hasattr(hr, name) for name in hr.__all__)
