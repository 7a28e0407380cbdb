"""A KernelBench problem: its models, and its inputs."""

from __future__ import annotations

import contextlib
import random
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Callable

import torch
from assay_arguments import as_text, describe_result, dtype_name, leaves
from assay_program import Call, Draw, Program, import_source

# KernelBench copies no weights: both models get the same by being built after this seed.
PARAMETER_SEED = 42


def seed_everything(seed: int) -> None:
    torch.manual_seed(seed)
    random.seed(seed)
    if "numpy" in sys.modules:
        sys.modules["numpy"].random.seed(seed % 2**32)


def generator_states() -> list[bytes]:
    states = [torch.get_rng_state()]
    if torch.cuda.is_initialized():
        states.append(torch.cuda.get_rng_state())
    return [bytes(state.tolist()) for state in states]


@contextlib.contextmanager
def changed_draws(draw: Draw) -> Iterator[None]:
    """Scales and shifts what torch.rand and torch.randn give, for a hard trial.

    Changing the finished inputs would undo their structure, such as that of a triangular matrix.
    """

    def changed(function: Callable[..., Any]) -> Callable[..., Any]:
        def call(*args: Any, **kwargs: Any) -> Any:
            values = function(*args, **kwargs).mul_(draw.factor).add_(draw.shift)
            return values.mul_(1 + torch.finfo(values.dtype).eps) if draw.last_bits else values

        return call

    usual = torch.rand, torch.randn
    if (draw.factor, draw.shift, draw.last_bits) != (1, 0, 0):
        torch.rand, torch.randn = map(changed, usual)
    try:
        yield
    finally:
        torch.rand, torch.randn = usual


class Problem:
    def __init__(self, file: Path, on_gpu: bool) -> None:
        self.module: Any = import_source("assay_problem_file", file)
        self.on_gpu = on_gpu

    def build(self, model: Any) -> Any:
        seed_everything(PARAMETER_SEED)
        arguments = self.module.get_init_inputs()
        seed_everything(PARAMETER_SEED)
        return model(*arguments).to("cuda" if self.on_gpu else "cpu")

    def inputs(self, draw: Draw) -> list[Any]:
        """Made on the device, since the CPU takes seconds for each gigabyte."""
        seed_everything(draw.seed)
        with torch.device("cuda") if self.on_gpu else contextlib.nullcontext(), changed_draws(draw):
            return list(self.module.get_inputs())


class ProblemProgram(Program):
    """The reference is the problem's Model, and a solution's is its ModelNew."""

    problem: Problem | None = None
    values: list[Any]  # the latest inputs, with Ellipsis in the place of each tensor

    def load(self) -> Callable[..., Any] | None:
        self.problem = Problem(self.sources / self.fields["problem_file"], self.on_gpu)
        module = self.problem.module
        if self.fields["entry_file"] != self.fields["problem_file"]:
            # KernelBench runs a solution among the problem's globals.
            known = {name: value for name, value in vars(module).items() if name[:2] != "__"}
            module = self.import_file(self.sources / self.fields["entry_file"], known)
        model = getattr(module, self.fields["functions"][0], None)
        return self.problem.build(model) if model else None

    def draw(self, draw: Draw, pools: list[Any]) -> None:
        assert self.problem is not None
        inputs = self.problem.inputs(draw)
        for pool, tensor in zip(pools, (value for value in inputs if torch.is_tensor(value))):
            if pool.shape != tensor.shape:
                raise ValueError("get_inputs() gives other shapes from call to call")
            pool.copy_(tensor)
        self.values = [... if torch.is_tensor(value) else value for value in inputs]

    def arrange(self, function: Callable[..., Any], inputs: list[Any], outputs: list[Any]) -> Call:
        tensors = iter(inputs)
        arguments = [next(tensors) if value is ... else value for value in self.values]
        return lambda: list(leaves(function(*arguments)))


def survey_problem(file: Path, on_gpu: bool) -> dict[str, Any]:
    """Calls the Model once, and describes its one sample, or says why it cannot be judged."""
    problem = Problem(file, on_gpu)
    model = problem.build(problem.module.Model)
    inputs = [
        value.to("cuda") if on_gpu and torch.is_tensor(value) else value
        for value in problem.inputs(Draw(factor=1))
    ]
    code = model.forward.__code__
    names = [*code.co_varnames[1 : code.co_argcount], *(f"input{i}" for i in range(len(inputs)))]
    tensors = [(name, value) for name, value in zip(names, inputs) if torch.is_tensor(value)]
    for name, tensor in tensors:
        if not tensor.is_contiguous():
            return {"unjudged": f"its input '{name}' is not contiguous, and would lose its strides"}
    versions = [tensor._version for _, tensor in tensors]
    states = generator_states()
    results = list(leaves(model(*inputs)))
    if generator_states() != states:
        return {
            "unjudged": "its Model draws random numbers, which a right solution need not repeat"
        }
    sample = {
        "uuid": "inputs",
        "label": ", ".join(map(as_text, inputs)),
        "inputs": [
            {
                "name": name,
                "dtype": dtype_name(tensor),
                "shape": list(tensor.shape),
                "origin": "drawn",
                "mutated": tensor._version != version,
            }
            for (name, tensor), version in zip(tensors, versions)
        ],
        "outputs": [
            describe_result(value, "output" if len(results) == 1 else f"output{i}")
            for i, value in enumerate(results)
        ],
    }
    return {"samples": [sample]}
