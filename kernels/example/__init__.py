"""The TFRecord reader, and the ops that parse tf.Examples and other binary records."""

from ...graphs.ops.registry import OpFamily

op = OpFamily("example")
