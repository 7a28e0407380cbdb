"""An operator's arguments as a tree of JSON, whose tensors are views of flat buffers."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import torch

MOST_DIMENSIONS = 8
SHORT_DTYPES = {
    "bf16": "bfloat16",
    "f16": "float16",
    "f32": "float32",
    "f64": "float64",
    "c32": "complex32",
    "c64": "complex64",
    "c128": "complex128",
    "i8": "int8",
    "i16": "int16",
    "i32": "int32",
    "i64": "int64",
    "u8": "uint8",
    "b8": "bool",
}
NUMBER_DTYPES = {bool: "bool", int: "int64", float: "float64", complex: "complex128"}
TORCH_CONSTANTS = (torch.dtype, torch.layout, torch.memory_format)


class Unsupported(Exception):
    """A value that cannot be sent to a worker."""


def dtype_name(tensor: Any) -> str:
    if tensor.layout != torch.strided or tensor.is_quantized or tensor.is_nested:
        raise Unsupported("a tensor is sparse, quantized or nested")
    return str(tensor.dtype).removeprefix("torch.")


def extent_of(shape: list[int], stride: list[int]) -> int:
    """How many elements a tensor's buffer has."""
    return 0 if 0 in shape else 1 + sum((length - 1) * step for length, step in zip(shape, stride))


def encode(value: Any, name: str, buffers: list[tuple[str, Any]]) -> Any:
    """The value as JSON. Adds a named copy of each tensor's memory to `buffers`."""
    if isinstance(value, torch.Tensor):
        dtype_name(value)
        value = value.detach().resolve_conj().resolve_neg()
        shape, stride = list(value.shape), list(value.stride())
        buffer = value.as_strided([extent_of(shape, stride)], [1]).clone()
        is_plain = value.is_contiguous() and len(shape) <= MOST_DIMENSIONS
        buffers.append((name, buffer.view(shape) if is_plain else buffer))
        return {"tensor": len(buffers) - 1, "shape": shape, "stride": stride}
    if isinstance(value, (list, tuple)):
        return [encode(item, f"{name}[{i}]", buffers) for i, item in enumerate(value)]
    if isinstance(value, TORCH_CONSTANTS):
        return {"torch": str(value).removeprefix("torch.")}
    if isinstance(value, torch.device):
        return {"device": value.type}
    if isinstance(value, complex):
        return {"complex": [value.real, value.imag]}
    if value is None or isinstance(value, (bool, int, float, str)):
        return value
    raise Unsupported(f"an argument is a {type(value).__name__}")


def decode(node: Any, buffers: list[Any]) -> Any:
    if isinstance(node, list):
        return [decode(item, buffers) for item in node]
    if not isinstance(node, dict):
        return node
    if "tensor" in node:
        return buffers[node["tensor"]].as_strided(node["shape"], node["stride"])
    if "torch" in node:
        return getattr(torch, node["torch"])
    return torch.device(node["device"]) if "device" in node else complex(*node["complex"])


def leaves(value: Any) -> Iterator[Any]:
    if isinstance(value, (list, tuple)):
        for item in value:
            yield from leaves(item)
    else:
        yield value


def describe_result(value: Any, name: str) -> dict[str, Any]:
    """A result's name, type and shape. A Python number counts as a tensor without dimensions."""
    if isinstance(value, torch.Tensor):
        return {"name": name, "dtype": dtype_name(value), "shape": list(value.shape)}
    if type(value) not in NUMBER_DTYPES:
        raise Unsupported(f"a result is a {type(value).__name__}")
    return {"name": name, "dtype": NUMBER_DTYPES[type(value)], "shape": []}


def as_text(value: Any) -> str:
    """An argument as a sample's label shows it, such as f32[5, 5]."""
    if isinstance(value, torch.Tensor):
        name = dtype_name(value)
        short = next((key for key, whole in SHORT_DTYPES.items() if whole == name), name)
        strides = "" if value.is_contiguous() else f" with strides {list(value.stride())}"
        return f"{short}{list(value.shape)}{strides}"
    if isinstance(value, (list, tuple)):
        return f"[{', '.join(map(as_text, value))}]"
    return repr(value)
