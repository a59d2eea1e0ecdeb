"""Sequence ops: the fused LSTM and GRU cells, and the decoding of a CTC model's output."""

from ...graphs.ops.registry import OpFamily

op = OpFamily("recurrent")
