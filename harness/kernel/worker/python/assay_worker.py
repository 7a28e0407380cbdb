"""The process in which a Python reference or solution runs: python assay_worker.py program.json

libassay_worker.so talks to the judge, owns the memory and keeps the time; bridge.cpp is its side of
this. Nothing here knows a right answer, so a solution gains nothing by patching it.

Start here, and go on to assay_program.py, which loads the code, and assay_tensors.py, which gives
it its tensors. assay_problem.py and assay_operator.py call KernelBench's problems and ATen's
operators. assay_survey.py and assay_describe.py are programs of their own, which run first.
"""

from __future__ import annotations

import contextlib
import ctypes
import json
import sys
import traceback
from pathlib import Path
from typing import Any, Callable

from assay_float64 import Float64, NumpyFloat64, TorchFloat64, Widening, widened_inputs
from assay_program import Call, Draw, Program
from assay_tensors import Arrays, DLTensor, NumpyArrays, TorchArrays

LOAD, PREPARE, RUN, RELEASE, WIDEN, DRAW = range(6)

Hook = ctypes.CFUNCTYPE(None, ctypes.c_int, ctypes.POINTER(DLTensor), ctypes.POINTER(DLTensor))


class CallFailure(Exception):
    """Fails the call. Its arguments are a status, such as INCORRECT_SHAPE, and a reason."""


def arrays_for(program: Program) -> Arrays:
    if "torch" in program.libraries:
        return TorchArrays(program.on_gpu)
    return NumpyArrays()


def float64_for(program: Program) -> Float64:
    if "torch" in program.libraries:
        return TorchFloat64()
    return NumpyFloat64()


class Worker:
    """Takes the steps that bridge.cpp asks for: LOAD for a workload, then for each call DRAW (only
    for a problem), PREPARE, and RUN or WIDEN, and at last RELEASE."""

    def __init__(self, bridge: ctypes.CDLL, program: Program) -> None:
        self.bridge = bridge
        self.program = program
        self.arrays = arrays_for(program)
        self.function: Callable[..., Any] | None = None
        self.unit: int | None = None  # the operator that `function` implements
        self.arranged: Call | None = None
        self.is_first_call = False
        self.inputs: list[Any] = []
        self.outputs: list[Any] = []
        self.results: list[Any] = []  # kept alive while the judge reads them

    def take(self, step: int, inputs: Any, outputs: Any) -> None:
        try:
            if step == RUN:
                self.run()
            elif step == PREPARE:
                self.prepare(inputs, outputs)
            elif step == LOAD:
                self.load()
            elif step == DRAW:
                self.draw(inputs)
            elif step == WIDEN:
                self.widen(self.bridge.assay_widening().contents)
            else:
                self.inputs, self.outputs, self.results = [], [], []
                self.arranged = None
                self.arrays.free_cached()
        except CallFailure as failure:
            self.fail(*failure.args)
        except BaseException as error:  # sys.exit() too
            summary = self.log_error(error)
            missing = error.name if isinstance(error, ModuleNotFoundError) else None
            if step == LOAD:
                self.fail("COMPILE_ERROR", f"it does not import: {summary}", missing)
            else:
                self.fail("RUNTIME_ERROR", f"raised {summary}", missing)
        if step == WIDEN:  # a solution's worker needs the room that float64 took
            with contextlib.suppress(RuntimeError):  # of a GPU that the call has spoiled
                self.arrays.free_cached()

    def fail(self, status: str, reason: str, missing_module: str | None = None) -> None:
        texts = (status, reason, str(missing_module or ""))
        self.bridge.assay_fail(*(text.encode(errors="replace") for text in texts))

    def log_error(self, error: BaseException) -> str:
        """Prints the solution's part of the traceback, and returns the error in one line."""
        folder = f"{self.program.sources}/"
        frames = [f for f in traceback.extract_tb(error.__traceback__) if folder in f.filename]
        text = "".join(traceback.format_exception_only(type(error), error)).replace(folder, "")
        lines = text.splitlines()
        # A compiler's first error would be lost in the middle of its output.
        errors = [line for line in lines if " error" in line and "nvcc " not in line]
        compiles = self.program.fields["extension"] or "Error building extension" in text
        details = "\n".join(errors[:5]) if errors and compiles else text
        print("".join(traceback.format_list(frames)).replace(folder, "") + details, file=sys.stderr)
        return lines[-1] if isinstance(error, SyntaxError) else lines[0][:200]

    def load(self) -> None:
        if sample := self.bridge.assay_sample():
            self.program.take_sample(json.loads(sample))
        self.is_first_call = True
        unit = self.program.sample.get("unit")
        if self.function is None or unit != self.unit:
            self.function, self.unit = None, unit
            self.function = self.program.load()
        if self.function is None:
            names = " or ".join(self.program.fields["functions"])
            kind = "class" if self.program.fields["form"] == "problem" else "function"
            raise CallFailure("COMPILE_ERROR", f"it defines no {kind} {names}")

    def draw(self, pools: Any) -> None:
        parameters = enumerate(self.program.inputs)
        arrays = [self.arrays.wrap(pools[i], p.dtype, True) for i, p in parameters]
        self.results = []
        self.program.draw(self.bridge.assay_draw().contents, arrays)

    def prepare(self, inputs: Any, outputs: Any) -> None:
        self.results = []
        wrap = self.arrays.wrap
        parameters = enumerate(self.program.inputs)
        self.inputs = [wrap(inputs[i], p.dtype, p.mutated) for i, p in parameters]
        self.outputs = [wrap(outputs[i], p.dtype, True) for i, p in enumerate(self.program.outputs)]
        self.arranged = self.arrange(self.inputs)
        if self.program.fills_outputs:
            return
        # The allocator hands these blocks out next. Unless poisoned, they hold the last results.
        spares = [self.arrays.empty_like(output) for output in self.outputs]
        for index, spare in enumerate(spares):
            self.bridge.assay_poison(index, self.arrays.place_of(spare)[0])

    def run(self) -> None:
        """All of this is timed, so there is no later moment to which work could be put off."""
        assert self.arranged is not None
        if self.is_first_call:
            self.is_first_call = False
            returned, calls_reference = self.program.watched(self.arranged)
            self.bridge.assay_note_calls_reference(calls_reference)
        else:
            returned = self.arranged()
        for index, value in enumerate(self.unpack(returned)):
            result = self.checked(value, index)
            self.results.append(result)
            address, strides = self.arrays.place_of(result)
            self.bridge.assay_adopt(index, address, (ctypes.c_int64 * len(strides))(*strides))

    def arrange(self, inputs: list[Any]) -> Call:
        assert self.function is not None
        return self.program.arrange(self.function, inputs, self.outputs)

    def call(self, inputs: list[Any]) -> list[Any]:
        return self.unpack(self.arrange(inputs)())

    def widen(self, how: Widening) -> None:
        """Calls the reference as usual and in float64. See Widening in protocol.h."""
        float64 = float64_for(self.program)
        inputs = widened_inputs(float64, self.inputs, self.program.inputs, how)
        mutated = [i for i, parameter in enumerate(self.program.inputs) if parameter.mutated]
        usual = [self.checked(value, i) for i, value in enumerate(self.call(self.inputs))]
        # A copy, since the reference may keep one buffer for its results.
        usual = [float64.copy(value) for value in usual] + [self.inputs[i] for i in mutated]
        with float64.everywhere():
            wide = self.call(inputs) + [inputs[i] for i in mutated]
        for index, (exact, rounded) in enumerate(zip(wide, usual)):
            difference = float64.difference(exact, rounded)
            address = self.arrays.place_of(difference)[0]
            self.bridge.assay_give_difference(index, address, 2 * len(difference))

    def unpack(self, returned: Any) -> list[Any]:
        """A value for each output. An optional output that was left out keeps its poison."""
        names = [output.name for output in self.program.outputs]
        spare = {p.name: a for p, a in zip(self.program.outputs, self.outputs) if p.may_be_left_out}
        if isinstance(returned, dict):
            for name in names:
                if name not in returned and name not in spare:
                    reason = f"returned a dict without the key '{name}'"
                    raise CallFailure("INCORRECT_SHAPE", reason)
            return [returned.get(name, spare.get(name)) for name in names]
        if not names:
            return []
        values = list(returned) if isinstance(returned, (tuple, list)) else [returned]
        missing = names[len(values) :]
        if len(values) > len(names) or any(name not in spare for name in missing):
            reason = f"returned {len(values)} value(s) for the outputs {', '.join(names)}"
            raise CallFailure("INCORRECT_SHAPE", reason)
        return values + [spare[name] for name in missing]

    def checked(self, value: Any, index: int) -> Any:
        """The returned value as a plain array, if it has the shape and type of that output."""
        like = self.outputs[index]
        output = self.program.outputs[index]
        title = f"the output '{output.name}'"
        if value is None:
            raise CallFailure("INCORRECT_SHAPE", f"returned None for {title}")
        result = self.arrays.plain(value, like)
        if result.shape != like.shape:
            shapes = f"the shape {list(result.shape)}, but it is {list(like.shape)}"
            raise CallFailure("INCORRECT_SHAPE", f"returned {title} with {shapes}")
        # A Python number is converted, which would make 3.7 a right answer for 3.
        is_whole = not output.dtype.startswith(("float", "bfloat", "complex"))
        if type(value) in (int, float) and is_whole and result.item() != value:
            reason = f"returned {value} for {title}, which is {output.dtype}"
            raise CallFailure("INCORRECT_DTYPE", reason)
        if result.dtype != like.dtype:
            dtypes = f"{result.dtype}, but it is {like.dtype}"
            raise CallFailure("INCORRECT_DTYPE", f"returned {title} as {dtypes}")
        return result


def program_at(description: Path) -> Program:
    """The modules that need torch are imported late, once torch's bytecode cache is set up."""
    program = Program(description)
    program.import_libraries()
    form = program.fields["form"]
    if form == "problem":
        from assay_problem import ProblemProgram

        return ProblemProgram(description)
    if form == "operator":
        from assay_operator import OperatorProgram

        return OperatorProgram(description)
    return program


def main() -> None:
    bridge = ctypes.CDLL(str(Path(__file__).parent.with_name("libassay_worker.so")))
    bridge.assay_adopt.argtypes = [ctypes.c_size_t, ctypes.c_void_p, ctypes.c_void_p]
    bridge.assay_poison.argtypes = [ctypes.c_size_t, ctypes.c_void_p]
    bridge.assay_give_difference.argtypes = [ctypes.c_size_t, ctypes.c_void_p, ctypes.c_uint64]
    bridge.assay_widening.restype = ctypes.POINTER(Widening)
    bridge.assay_draw.restype = ctypes.POINTER(Draw)
    bridge.assay_sample.restype = ctypes.c_char_p
    bridge.assay_open_channel()
    program = program_at(Path(sys.argv[1]))
    bridge.assay_serve(Hook(Worker(bridge, program).take))


if __name__ == "__main__":
    main()
