"""Reads a TorchBench trace. Its lines look like Python, and are never evaluated.

Operator: aten.addmm.default
cnt: 49, ((T([768], f16), T([8192, 768], f16), T([768, 768], f16, stride=(1, 768))), {})
"""

from __future__ import annotations

import ast
import math
import re
from dataclasses import dataclass
from typing import Any

import torch
from assay_arguments import SHORT_DTYPES, TORCH_CONSTANTS, extent_of

MOST_BYTES = 16_000_000_000
OLD_NAMES = {"sum.SymInt": "sum.dim_IntList"}


@dataclass
class TensorSpec:
    """A T(…) of a trace: a tensor that is yet to be made."""

    shape: list[int]
    dtype: Any
    stride: list[int] | None = None

    def __post_init__(self) -> None:
        stride = self.stride or [math.prod(self.shape[i + 1 :]) for i in range(len(self.shape))]
        if not all(isinstance(number, int) and number >= 0 for number in [*self.shape, *stride]):
            raise ValueError("a shape and its strides must be whole numbers, 0 or more")
        if not isinstance(self.dtype, torch.dtype) or len(stride) != len(self.shape):
            raise ValueError("a tensor is T(shape, dtype), or T(shape, dtype, stride)")
        self.stride = list(stride)
        self.extent = extent_of(self.shape, self.stride)
        if self.extent * torch.empty(0, dtype=self.dtype).element_size() > MOST_BYTES:
            raise ValueError("a tensor is past the limit of 16 GB")

    def made(self, device: str) -> Any:
        is_float = self.dtype.is_floating_point or self.dtype.is_complex
        values = torch.rand(self.extent, device=device) * (1 if is_float else 2)
        return (
            (values if is_float else values.floor())
            .to(self.dtype)
            .as_strided(self.shape, self.stride)
        )


def value_of(node: ast.AST | None) -> Any:
    if isinstance(node, ast.Constant) and not isinstance(node.value, (bytes, type(...))):
        return node.value
    if isinstance(node, (ast.List, ast.Tuple)):
        return [value_of(item) for item in node.elts]
    if isinstance(node, ast.Dict):
        return {value_of(key): value_of(value) for key, value in zip(node.keys, node.values)}
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
        return -value_of(node.operand)
    if isinstance(node, ast.Call) and ast.unparse(node.func) == "T":
        keywords = {str(keyword.arg): value_of(keyword.value) for keyword in node.keywords}
        return TensorSpec(*map(value_of, node.args), **keywords)
    name = ast.unparse(node) if node else "**"
    if name in ("inf", "nan"):
        return float(name)
    constant = vars(torch).get(SHORT_DTYPES.get(name, name.removeprefix("torch.")))
    if not isinstance(constant, TORCH_CONSTANTS):
        raise ValueError(f"'{name[:60]}' is no value that a trace may hold")
    return constant


def arguments_in(line: str) -> tuple[list[Any], dict[str, Any]]:
    match = re.fullmatch(r"cnt:\s*\d+\s*,\s*(.*)", line)
    if not match:
        raise ValueError("a line starts with 'Operator: aten.' or with 'cnt: NUMBER,'")
    call = value_of(ast.parse(match[1], mode="eval").body)
    if not isinstance(call, list) or [type(part) for part in call] != [list, dict]:
        raise ValueError("after the count comes ((ARGUMENTS), {KEYWORDS})")
    return call[0], call[1]


def with_tensors(value: Any, device: str) -> Any:
    if isinstance(value, TensorSpec):
        return value.made(device)
    return [with_tensors(item, device) for item in value] if isinstance(value, list) else value


class Trace:
    def __init__(self, text: str) -> None:
        # For each overload, its distinct calls by their first line's number.
        self.calls: dict[str, dict[int, tuple[list[Any], dict[str, Any]]]] = {}
        self.mistakes: dict[int, str] = {}
        operator = None
        for number, line in enumerate(map(str.strip, text.split("\n")), 1):
            if match := re.fullmatch(r"Operator:\s*(?:torch\.ops\.)?(?:aten\.)?([\w.]+)", line):
                name = match[1] if "." in match[1] else match[1] + ".default"
                operator = self.calls.setdefault(OLD_NAMES.get(name, name), {})
            elif line and not line.startswith("#"):
                # The calls under a heading that cannot be read are not those of the one before.
                operator = operator if line.startswith("cnt") else None
                try:
                    call = arguments_in(line)
                    if operator is None:
                        raise ValueError("no line 'Operator: aten.NAME' comes before it")
                    if call not in operator.values():
                        operator[number] = call
                except (ValueError, TypeError, SyntaxError, RecursionError, MemoryError) as error:
                    self.mistakes[number] = str(getattr(error, "msg", error))
