"""TensorFlow's GraphDef and SavedModel messages, in a private pool so that they clash with nothing.

A GraphDef's fields that headrace never reads are here too: the text format refuses unknown ones.
"""

from __future__ import annotations

from functools import cache
from typing import Any, TypeAlias

from ...types.dtypes import EVERY_DTYPE

# The version of TensorFlow's format whose meanings our ops have: that of TensorFlow 2.16.
GRAPH_DEF_VERSION = 1766
Message: TypeAlias = Any

# A field is `name=number:type`. `*` repeats it, `key>value` is a map, and `?` joins the oneof.
_MESSAGES = {
    "GraphDef": """node=1:*NodeDef library=2:FunctionDefLibrary version=3:int32
        versions=4:VersionDef debug_info=5:GraphDebugInfo""",
    "VersionDef": "producer=1:int32 min_consumer=2:int32 bad_consumers=3:*int32",
    "NodeDef": """name=1:string op=2:string input=3:*string device=4:string attr=5:string>AttrValue
        experimental_debug_info=6:NodeDebugInfo experimental_type=7:FullTypeDef""",
    "NodeDebugInfo": "original_node_names=1:*string original_func_names=2:*string",
    "FullTypeDef": "type_id=1:FullTypeId args=2:*FullTypeDef s=3:?string i=4:?int64",
    "AttrValue": """list=1:?ListValue s=2:?bytes i=3:?int64 f=4:?float b=5:?bool type=6:?DataType
        shape=7:?TensorShapeProto tensor=8:?TensorProto placeholder=9:?string
        func=10:?NameAttrList""",
    "ListValue": """s=2:*bytes i=3:*int64 f=4:*float b=5:*bool type=6:*DataType
        shape=7:*TensorShapeProto tensor=8:*TensorProto func=9:*NameAttrList""",
    "NameAttrList": "name=1:string attr=2:string>AttrValue",
    "TensorShapeProto": "dim=2:*Dim unknown_rank=3:bool",
    "Dim": "size=1:int64 name=2:string",
    "TensorProto": """dtype=1:DataType tensor_shape=2:TensorShapeProto version_number=3:int32
        tensor_content=4:bytes float_val=5:*float double_val=6:*double int_val=7:*int32
        string_val=8:*bytes scomplex_val=9:*float int64_val=10:*int64 bool_val=11:*bool
        dcomplex_val=12:*double half_val=13:*int32 resource_handle_val=14:*ResourceHandleProto
        variant_val=15:*VariantTensorDataProto uint32_val=16:*uint32 uint64_val=17:*uint64
        float8_val=18:bytes""",
    "VariantTensorDataProto": "type_name=1:string metadata=2:bytes tensors=3:*TensorProto",
    "ResourceHandleProto": """device=1:string container=2:string name=3:string hash_code=4:uint64
        maybe_type_name=5:string dtypes_and_shapes=6:*DtypeAndShape""",
    "DtypeAndShape": "dtype=1:DataType shape=2:TensorShapeProto",
    "FunctionDefLibrary": """function=1:*FunctionDef gradient=2:*GradientDef
        registered_gradients=3:*RegisteredGradient""",
    "GradientDef": "function_name=1:string gradient_func=2:string",
    "RegisteredGradient": "gradient_func=1:string registered_op_type=2:string",
    "FunctionDef": """signature=1:OpDef node_def=3:*NodeDef ret=4:string>string
        attr=5:string>AttrValue control_ret=6:string>string arg_attr=7:uint32>ArgAttrs
        resource_arg_unique_id=8:uint32>uint32""",
    "ArgAttrs": "attr=1:string>AttrValue",
    "OpDef": """name=1:string input_arg=2:*ArgDef output_arg=3:*ArgDef attr=4:*AttrDef
        summary=5:string description=6:string deprecation=8:OpDeprecation is_aggregate=16:bool
        is_stateful=17:bool is_commutative=18:bool allows_uninitialized_input=19:bool
        control_output=20:*string is_distributed_communication=21:bool""",
    "ArgDef": """name=1:string description=2:string type=3:DataType type_attr=4:string
        number_attr=5:string type_list_attr=6:string handle_data=7:*DtypeAndShape is_ref=16:bool
        experimental_full_type=17:FullTypeDef""",
    "AttrDef": """name=1:string type=2:string default_value=3:AttrValue description=4:string
        has_minimum=5:bool minimum=6:int64 allowed_values=7:AttrValue""",
    "OpDeprecation": "version=1:int32 explanation=2:string",
    "GraphDebugInfo": """files=1:*string traces=2:string>StackTrace
        frames_by_id=4:fixed64>FileLineCol name_to_trace_id=5:string>fixed64
        traces_by_id=6:fixed64>StackTrace""",
    "StackTrace": "file_line_cols=1:*FileLineCol frame_id=2:*fixed64",
    "FileLineCol": "file_index=1:int32 line=2:int32 col=3:int32 func=4:string code=5:string",
    # Of a SavedModel, only the fields that running it needs.
    "SavedModel": "saved_model_schema_version=1:int64 meta_graphs=2:*MetaGraphDef",
    "MetaGraphDef": """meta_info_def=1:MetaInfoDef graph_def=2:GraphDef saver_def=3:SaverDef
        collection_def=4:string>CollectionDef signature_def=5:string>SignatureDef
        asset_file_def=6:*AssetFileDef""",
    "MetaInfoDef": "tags=4:*string",
    "SaverDef": "filename_tensor_name=1:string restore_op_name=3:string",
    "CollectionDef": "node_list=1:NodeList any_list=5:AnyList",
    "NodeList": "value=1:*string",
    "AnyList": "value=1:*.google.protobuf.Any",
    "SignatureDef": "inputs=1:string>TensorInfo outputs=2:string>TensorInfo",
    "TensorInfo": "name=1:string coo_sparse=4:CooSparse composite_tensor=5:CompositeTensor",
    "CooSparse": """values_tensor_name=1:string indices_tensor_name=2:string
        dense_shape_tensor_name=3:string""",
    "CompositeTensor": "components=2:*TensorInfo",
    "AssetFileDef": "tensor_info=1:TensorInfo filename=2:string",
}

_FULL_TYPES = """UNSET=0 VAR=1 ANY=2 PRODUCT=3 NAMED=4 FOR_EACH=20 CALLABLE=100 BOOL=200 UINT8=201
    UINT16=202 UINT32=203 UINT64=204 INT8=205 INT16=206 INT32=207 INT64=208 HALF=209 FLOAT=210
    DOUBLE=211 COMPLEX64=212 COMPLEX128=213 STRING=214 BFLOAT16=215 TENSOR=1000 ARRAY=1001
    OPTIONAL=1002 LITERAL=1003 ENCODED=1004 SHAPE_TENSOR=1005 DATASET=10102 RAGGED=10103
    ITERATOR=10104 MUTEX_LOCK=10202 LEGACY_VARIANT=10203"""

_DTYPE_NAMES = {"unknown": "invalid", "float16": "half", "float32": "float", "float64": "double"}


def new_message(name: str) -> Message:
    """An empty message, such as a `"GraphDef"`."""
    return _message_class(name)()


@cache
def _message_class(name: str) -> Any:
    from google.protobuf import message_factory

    return message_factory.GetMessageClass(_pool().FindMessageTypeByName(f"tensorflow.{name}"))


@cache
def _pool() -> Any:
    from google.protobuf import any_pb2, descriptor_pb2, descriptor_pool

    file = descriptor_pb2.FileDescriptorProto(
        name="graph.proto", package="tensorflow", syntax="proto3"
    )
    file.dependency.append(any_pb2.DESCRIPTOR.name)
    data_type = file.enum_type.add(name="DataType")
    for dtype in sorted(EVERY_DTYPE, key=lambda dtype: dtype.code):
        plain, ref, _ = dtype.name.partition("_ref")
        data_type.value.add(
            name=f"DT_{_DTYPE_NAMES.get(plain, plain)}{ref}".upper(), number=dtype.code
        )
    full_type = file.enum_type.add(name="FullTypeId")
    for entry in _FULL_TYPES.split():
        name, number = entry.split("=")
        full_type.value.add(name=f"TFT_{name}", number=int(number))
    for name, fields in _MESSAGES.items():
        message = file.message_type.add(name=name)
        for field in fields.split():
            _add_field(message, field)
    pool = descriptor_pool.DescriptorPool()
    pool.AddSerializedFile(any_pb2.DESCRIPTOR.serialized_pb)
    pool.AddSerializedFile(file.SerializeToString())
    return pool


def _add_field(message: Message, text: str) -> None:
    name, number, kind = text.replace("=", ":").split(":")
    field = message.field.add(name=name, number=int(number))
    field.label = field.LABEL_REPEATED if kind[0] == "*" or ">" in kind else field.LABEL_OPTIONAL
    if kind[0] == "?":
        if not message.oneof_decl:
            message.oneof_decl.add(name="value")
        field.oneof_index = 0
    kind = kind.lstrip("*?")
    if ">" in kind:
        key, value = kind.split(">")
        entry = message.nested_type.add(name=f"{name.title().replace('_', '')}Entry")
        entry.options.map_entry = True
        _add_field(entry, f"key=1:{key}")
        _add_field(entry, f"value=2:{value}")
        kind = f"{message.name}.{entry.name}"
    if kind.islower():
        field.type = getattr(field, f"TYPE_{kind.upper()}")
    else:
        field.type = field.TYPE_ENUM if kind in ("DataType", "FullTypeId") else field.TYPE_MESSAGE
        field.type_name = kind if kind[0] == "." else f".tensorflow.{kind}"
