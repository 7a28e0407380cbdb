"""Runs a reference in float64, which shows how large its own error is."""

from __future__ import annotations

import contextlib
import ctypes
import importlib
import math
from collections.abc import Iterator
from typing import Any, Protocol

from assay_program import Parameter

# The distance from 1 to the next value. Floats of a byte are quantized data, and are not widened.
UNITS = {
    "float64": 2.0**-52,
    "float32": 2.0**-23,
    "float16": 2.0**-10,
    "bfloat16": 2.0**-7,
    "complex128": 2.0**-52,
    "complex64": 2.0**-23,
    "complex32": 2.0**-10,
}


class Widening(ctypes.Structure):
    """As in kernel/worker/protocol.h."""

    _fields_ = [
        ("seed", ctypes.c_uint64),
        ("moved_inputs", ctypes.c_uint32),
        ("direction", ctypes.c_int32),
        ("probed_input", ctypes.c_uint32),
        ("probe_stride", ctypes.c_uint32),
    ]


class Float64(Protocol):
    """What a run in float64 needs of an array library."""

    def copy(self, array: Any) -> Any:
        """A copy of the same type."""

    def widened(self, array: Any) -> Any:
        """A dense copy in float64, or in complex128."""

    def uniform(self, like: Any, seed: int) -> Any:
        """Random values from 0 to 1."""

    def everywhere(self) -> contextlib.AbstractContextManager[Any]:
        """Within this context, other floats such as weights are widened too, where possible."""

    def difference(self, exact: Any, rounded: Any) -> Any:
        """`exact` less `rounded`, as a flat array of bfloat16."""


def widened_inputs(
    float64: Float64, inputs: list[Any], parameters: list[Parameter], how: Widening
) -> list[Any]:
    """The inputs in float64, moved or probed as `how` says."""
    widened = []
    for index, (array, parameter) in enumerate(zip(inputs, parameters)):
        if parameter.dtype not in UNITS:
            widened.append(float64.copy(array) if parameter.mutated else array)
            continue
        wide = float64.widened(array)
        widened.append(wide)
        if how.moved_inputs >> index & 1:
            # Beside its own size, a value's last place is worth from half a unit to a whole one.
            reach = how.direction * UNITS[parameter.dtype] / math.sqrt(2)
            wide *= 1 + reach * (float64.uniform(wide, (how.seed + index) % 2**63) - 0.5)
        if how.probe_stride and index == how.probed_input:
            probed = wide.reshape(-1)[how.probe_stride // 2 :: how.probe_stride]
            probed += 1 + abs(probed)
    return widened


class NumpyFloat64:
    def __init__(self) -> None:
        self.np: Any = importlib.import_module("numpy")

    def copy(self, array: Any) -> Any:
        return array.copy()

    def widened(self, array: Any) -> Any:
        return self.np.array(array, complex if array.dtype.kind == "c" else float, order="C")

    def uniform(self, like: Any, seed: int) -> Any:
        return self.np.random.default_rng(seed).random(like.shape)

    def everywhere(self) -> contextlib.AbstractContextManager[Any]:
        return contextlib.nullcontext()  # NumPy widens the narrower of two arrays itself

    def difference(self, exact: Any, rounded: Any) -> Any:
        exact = self.np.asarray(exact).reshape(rounded.shape)
        with self.np.errstate(invalid="ignore"):
            difference = self.np.ravel(self.widened(exact) - self.widened(rounded)).view(float)
        bits = difference.astype("float32").ravel().view("uint32")
        return ((bits + 0x8000) >> 16).astype("uint16")


class TorchFloat64:
    def __init__(self) -> None:
        self.torch: Any = importlib.import_module("torch")
        narrow = (self.torch.float32, self.torch.float16, self.torch.bfloat16)
        self.wider = dict.fromkeys(narrow, self.torch.float64)
        self.wider |= dict.fromkeys((self.torch.cfloat, self.torch.chalf), self.torch.cdouble)

    def copy(self, array: Any) -> Any:
        return array.clone()

    def widened(self, array: Any) -> Any:
        dtype = self.torch.cdouble if array.is_complex() else self.torch.float64
        return array.to(dtype, copy=True, memory_format=self.torch.contiguous_format)

    def uniform(self, like: Any, seed: int) -> Any:
        generator = self.torch.Generator(like.device).manual_seed(seed)
        dtype = self.torch.float64
        return self.torch.rand(like.shape, generator=generator, dtype=dtype, device=like.device)

    @contextlib.contextmanager
    def everywhere(self) -> Iterator[None]:
        torch, wider = self.torch, self.wider
        tree_map = importlib.import_module("torch.utils._pytree").tree_map
        # One copy for each tensor, such as a weight, so that what is written to it is read again.
        copies: dict[int, tuple[Any, Any]] = {}

        def widen(value: Any) -> Any:
            if isinstance(value, torch.dtype):
                return wider.get(value, value)
            if not isinstance(value, torch.Tensor) or value.dtype not in wider:
                return value
            if id(value) not in copies:
                copies[id(value)] = (value, value.to(wider[value.dtype]))
            return copies[id(value)][1]

        def dispatch(_: Any, operator: Any, _types: Any, args: Any = (), kwargs: Any = None) -> Any:
            if operator is torch.ops.aten.view.dtype:  # it reads bits, which have their width
                return operator(*args)
            return operator(*tree_map(widen, args), **tree_map(widen, kwargs or {}))

        # A convolution checks its bias, and an LSTM its weights, before any operator is dispatched.
        def call(_: Any, function: Any, _types: Any, args: Any = (), kwargs: Any = None) -> Any:
            if function is torch.Tensor.view:
                return function(*args, **(kwargs or {}))
            return function(*map(widen_tensors, args), **widen_tensors(kwargs or {}))

        def widen_tensors(value: Any) -> Any:
            if type(value) in (list, tuple):
                return type(value)(map(widen_tensors, value))
            if type(value) is dict:
                return {key: widen_tensors(item) for key, item in value.items()}
            return widen(value) if isinstance(value, torch.Tensor) else value

        functions = type(
            "Widens", (torch.overrides.TorchFunctionMode,), {"__torch_function__": call}
        )
        base = importlib.import_module("torch.utils._python_dispatch").TorchDispatchMode
        # Otherwise the first operator imports torch's compiler, which takes seconds.
        members = {"__torch_dispatch__": dispatch, "_should_skip_dynamo": lambda: False}
        usual = torch.get_default_dtype()
        torch.set_default_dtype(torch.float64)
        try:
            with type("InFloat64", (base,), members)(), functions():
                yield
        finally:
            torch.set_default_dtype(usual)

    def difference(self, exact: Any, rounded: Any) -> Any:
        if not isinstance(exact, self.torch.Tensor):
            exact = self.torch.as_tensor(importlib.import_module("numpy").asarray(exact))
        exact = exact.to(rounded.device).reshape(rounded.shape)
        difference = self.widened(rounded).neg_().add_(exact)
        if difference.is_complex():
            difference = self.torch.view_as_real(difference)
        return difference.to(self.torch.bfloat16).view(-1)
