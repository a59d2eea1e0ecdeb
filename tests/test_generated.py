import pytest

from tools import generate_api, generate_ops, generate_stubs


@pytest.mark.parametrize("generator", [generate_api, generate_ops, generate_stubs])
def test_generated_files_are_current(generator):
    for path, text in generator.generated().items():
        assert path.read_text(encoding="utf-8") == text, "run `make generate`"
