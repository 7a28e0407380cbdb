"""Turns calls of an operator into samples that a judge can repeat."""

from __future__ import annotations

import copy
import math
from pathlib import Path
from typing import Any, Callable

import torch
from assay_arguments import (
    Unsupported,
    as_text,
    decode,
    describe_result,
    dtype_name,
    encode,
    leaves,
)
from assay_operator import Recording
from assay_problem import generator_states


class FrozenCall:
    """The arguments of one call, as they were before it."""

    def __init__(self, operator: Any, args: Any, kwargs: dict[str, Any]) -> None:
        self.buffers: list[tuple[str, Any]] = []
        names = [argument.name for argument in operator._schema.arguments]
        self.args = [encode(value, name, self.buffers) for name, value in zip(names, args)]
        self.kwargs = {key: encode(value, key, self.buffers) for key, value in kwargs.items()}
        texts = [*map(as_text, args), *(f"{key}={as_text(value)}" for key, value in kwargs.items())]
        self.label = ", ".join(texts)

    def filled(self, values: list[float]) -> FrozenCall:
        """The same call, with each tensor of floats drawn from these values."""
        call = copy.copy(self)
        call.buffers = [(name, buffer.clone()) for name, buffer in self.buffers]
        for _, buffer in call.buffers:
            if buffer.is_floating_point():
                buffer.copy_(torch.tensor(values)[torch.randint(len(values), buffer.shape)])
        return call


class Samples:
    """One operator's samples. Their values are kept in the file `data`, or else are random."""

    def __init__(
        self, operator: Any, on_gpu: bool, data: Path | None, admit: Callable[[str], None]
    ) -> None:
        self.operator = operator
        self.name = str(operator).removeprefix("aten.")
        self.on_gpu = on_gpu
        self.data = data
        self.admit = admit  # raises for a sample that must not be tried
        self.samples: list[dict[str, Any]] = []
        self.refusals: list[dict[str, str]] = []
        self.is_random = False
        self.values_seen: set[str] = set()
        self.value_count = 0
        self.is_yes_or_no = True

    def add(self, uuid: str, call: FrozenCall) -> None:
        try:
            self.admit(uuid)
            self.samples.append({"uuid": uuid, "label": call.label, **self.describe(call)})
        except Exception as error:  # an operator refuses in many ways
            self.refuse(uuid, error)

    def add_all(self, calls: list[tuple[str, FrozenCall]]) -> None:
        """Adds the calls, and if their results tell little, copies of them with other values.

        OpInfo's floats give `isnan` one answer, `ge` no tie, and `dot` a sum that cancels.
        """
        few = 20
        for uuid, call in calls:
            self.add(uuid, call)
        is_poor = len(self.values_seen) < 2 or self.value_count < few or self.is_yes_or_no
        for uuid, call in calls if is_poor else []:
            self.add(f"{uuid}-positive", call.filled([0.5, 1, 1.25, 3]))
            self.add(f"{uuid}-zeros", call.filled([0]))
            self.add(f"{uuid}-special", call.filled([0, 1, -2, math.nan, math.inf, -math.inf]))

    def refuse(self, uuid: str, error: Exception) -> None:
        self.refusals.append({"uuid": uuid, "reason": f"{type(error).__name__}: {error}"[:300]})
        if self.on_gpu:
            torch.cuda.synchronize()  # raises if that has spoiled the GPU for all that follows

    def describe(self, call: FrozenCall) -> dict[str, Any]:
        """Makes the call, to learn its results' shapes and which inputs it writes to."""
        buffers = [buffer.clone() for _, buffer in call.buffers]
        args = decode(call.args, buffers)
        kwargs = {key: decode(node, buffers) for key, node in call.kwargs.items()}
        tensors = [value for value in leaves([args, *kwargs.values()]) if torch.is_tensor(value)]
        forms = [(tensor.shape, tensor.stride()) for tensor in tensors]
        states = generator_states()
        with Recording() as recording:
            results = list(leaves(self.operator(*args, **kwargs)))
        self.is_random |= generator_states() != states
        if forms != [(tensor.shape, tensor.stride()) for tensor in tensors]:
            raise Unsupported("it changes the shape of an argument")

        schema = self.operator._schema.arguments
        written = {item.name for item in schema if item.alias_info and item.alias_info.is_write}
        inputs = []
        for (name, before), after in zip(call.buffers, buffers):
            # A batch norm writes to its running mean without saying so.
            is_changed = not torch.equal(*(self.as_bytes(each) for each in (before, after)))
            inputs.append(
                self.describe_input(name, before, is_changed or name.split("[")[0] in written)
            )
        mutated = [tensor for tensor, each in zip(tensors, inputs) if each["mutated"]]
        compared = [r is not None and not any(r is tensor for tensor in mutated) for r in results]
        kept = [result for result, counts in zip(results, compared) if counts]
        outputs = [
            describe_result(value, "result" if len(kept) == 1 else f"result{i}")
            for i, value in enumerate(kept)
        ]
        for result in kept + mutated:
            self.note_values(torch.as_tensor(result).reshape(-1))
        extra = {"args": call.args, "kwargs": call.kwargs, "compared": compared}
        extra |= {"operator": self.name, "called": recording.called}
        return {"inputs": inputs, "outputs": outputs, "extra": extra}

    @staticmethod
    def as_bytes(buffer: Any) -> Any:
        flat = buffer.as_strided([buffer.numel()], [1])
        return flat.view(torch.uint8) if len(flat) else flat

    def describe_input(self, name: str, buffer: Any, mutated: bool) -> dict[str, Any]:
        described: dict[str, Any] = {
            "name": name,
            "dtype": dtype_name(buffer),
            "shape": list(buffer.shape),
        }
        described |= {"mutated": mutated, "on_host": self.on_gpu and not buffer.is_cuda}
        if self.data is None:
            return described | {"origin": "random"}
        with self.data.open("ab") as file:
            offset = file.tell()
            file.write(self.as_bytes(buffer).cpu().numpy().tobytes() if buffer.numel() else b"")
        return described | {"origin": "safetensors", "path": str(self.data), "offset": offset}

    def note_values(self, values: Any) -> None:
        self.value_count += len(values)
        self.is_yes_or_no = self.is_yes_or_no and bool(((values == 0) | (values == 1)).all())
        if len(self.values_seen) < 2 and len(values):
            other = (values != values[0]).to(torch.uint8).argmax()
            self.values_seen |= {repr(complex(values[at].item())) for at in (0, other)}

    def why_unjudged(self) -> str:
        if self.is_random:
            return "it draws random numbers, which a right solution need not repeat"
        if "empty" in self.name:
            return "it leaves its result unwritten"
        if not self.samples:
            return f"every sample is left out, the first for {self.refusals[0]['reason']}"
        if self.data and len(self.values_seen) < 2:
            return "all its samples give one and the same value, so a constant would pass"
        return ""

    def unit(self) -> dict[str, Any]:
        unit = {"name": self.name, "samples": self.samples, "refusals": self.refusals}
        return unit | {"unjudged": self.why_unjudged()}
