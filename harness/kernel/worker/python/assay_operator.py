"""Calls ATen operators, or the files that stand for them. One worker serves many operators."""

from __future__ import annotations

import importlib
from typing import Any, Callable

import torch
from assay_arguments import decode, leaves
from assay_program import Call, Program
from torch.utils._python_dispatch import TorchDispatchMode

# BackendBench gives a file these imports if it has none.
USUAL_IMPORTS = {
    "torch": "torch",
    "F": "torch.nn.functional",
    "triton": "triton",
    "tl": "triton.language",
}


class Recording(TorchDispatchMode):  # type: ignore[misc]
    """Notes the operators that are called within it. `watch` sees each call before it runs."""

    def __init__(self, watch: Callable[[Any, Any, Any], None] | None = None) -> None:
        super().__init__()
        self.called: list[str] = []
        self.watch = watch

    @classmethod
    def _should_skip_dynamo(cls) -> bool:
        return False  # or the first operator imports torch's compiler, which takes seconds

    def __torch_dispatch__(self, operator: Any, _: Any, args: Any = (), kwargs: Any = None) -> Any:
        self.called.append(str(operator))
        if self.watch:
            self.watch(operator, args, kwargs or {})
        return operator(*args, **(kwargs or {}))


def overload_named(name: str) -> Any:
    packet, overload = name.split(".")
    return getattr(getattr(torch.ops.aten, packet), overload)


class OperatorProgram(Program):
    """The reference is the ATen operator itself, and a solution is a file for each operator."""

    def load(self) -> Callable[..., Any] | None:
        name = self.sample["operator"]
        file = self.fields["unit_files"].get(str(self.sample["unit"]))
        if file is None:
            operator: Callable[..., Any] = overload_named(name)
            return operator
        text = (self.sources / file).read_text(encoding="utf-8")
        known = {
            alias: importlib.import_module(module)
            for alias, module in USUAL_IMPORTS.items()
            if "import torch" not in text and f"{alias}." in text
        }
        module = self.import_file(self.sources / file, known)
        stems = (name.replace(".", "__"), name.split(".")[0])
        self.fields["functions"] = [f"{stem}_kernel_impl" for stem in stems]
        return self.function_in(module)

    def arrange(self, function: Callable[..., Any], inputs: list[Any], outputs: list[Any]) -> Call:
        args = decode(self.sample["args"], inputs)
        kwargs = {key: decode(node, inputs) for key, node in self.sample["kwargs"].items()}
        # A result is not compared if it is None, or a mutated input, which is compared as such.
        compared: list[bool] = self.sample["compared"]

        def call() -> Any:
            results = list(leaves(function(*args, **kwargs)))
            if len(results) != len(compared):
                return results if any(compared) else []
            return [result for result, counts in zip(results, compared) if counts]

        return call

    def watched(self, call: Call) -> tuple[Any, bool]:
        if not self.fields["unit_files"]:
            return call(), False
        with Recording() as recording:
            results = call()
        return results, recording.called == self.sample["called"] != []
