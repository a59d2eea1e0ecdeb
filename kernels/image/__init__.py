"""Ops on images and bounding boxes: resampling, colour, non-max suppression and file formats."""

from ...graphs.ops.registry import OpFamily

op = OpFamily("image")
