"""RestoreV2, which reads a model's checkpoint."""

from __future__ import annotations

import os

from ...graphs.formats.checkpoint.reader import Checkpoint
from ...graphs.ops.attr_specs import ListAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv
from ...graphs.ops.traits import Effect
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.support.model_folder import ModelFolder
from ...graphs.types.dtypes import Array
from ...graphs.types.shapes import UNKNOWN
from ..common.type_attrs import ANY_DATA
from . import op


@op(
    "RestoreV2(prefix: string, tensor_names: string, shape_and_slices: string) -> tensors: dtypes",
    attrs={"dtypes": ListAttr(ANY_DATA, minimum=1)},
    shape=lambda context: [UNKNOWN] * len(context.attrs["dtypes"]),
    effect=Effect.SOURCE,
)
def restore(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Tensors from the checkpoint `prefix`. It runs only while a SavedModel loads, in its folder.

    An entry of `shape_and_slices` is empty for a whole tensor. Otherwise it has the whole shape,
    and then `start,length` or `-` for each axis, as in `4 6 0,2:-`.
    """
    dtypes = attrs.get_list("dtypes")

    def kernel(prefix: Array, tensor_names: Array, shape_and_slices: Array) -> list[Array]:
        if prefix.size != 1:
            raise InvalidArgumentError(f"prefix must be one string, got shape {list(prefix.shape)}")
        if not tensor_names.shape == shape_and_slices.shape == (len(dtypes),):
            raise InvalidArgumentError(
                f"tensor_names and shape_and_slices must have shape [{len(dtypes)}], as dtypes "
                f"does, got {list(tensor_names.shape)} and {list(shape_and_slices.shape)}"
            )
        # Only the folder is confined. In a download cache, the files are links to elsewhere.
        folder, stem = os.path.split(prefix.item())
        if stem in (b"", b"."):
            raise InvalidArgumentError(f"the prefix {prefix.item()!r} names no file")
        path = env.shared(ModelFolder, ModelFolder).resolve(folder) / os.fsdecode(stem)
        # Old graphs have a node for each variable, and these share the index.
        checkpoint = env.shared((Checkpoint, path), lambda: Checkpoint(path))
        return list(map(checkpoint.read, tensor_names, dtypes, shape_and_slices))

    return kernel
