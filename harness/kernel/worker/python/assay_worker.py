"""The process in which a Python reference or solution runs: python assay_worker.py program.json

libassay_worker.so talks to the judge, owns the memory and keeps the time; bridge.cpp is its side of
this. Nothing here knows a right answer, so a solution gains nothing by patching it.
"""

from __future__ import annotations

import ctypes
import sys
import traceback
from pathlib import Path
from typing import Any, Callable

from assay_program import Program
from assay_tensors import Arrays, DLTensor, NumpyArrays, TorchArrays

LOAD, PREPARE, RUN, RELEASE = range(4)

Hook = ctypes.CFUNCTYPE(None, ctypes.c_int, ctypes.POINTER(DLTensor), ctypes.POINTER(DLTensor))


class Refusal(Exception):
    """Its arguments are a status and a reason."""


def arrays_for(program: Program) -> Arrays:
    if "torch" in program.libraries:
        return TorchArrays(program.on_gpu)
    return NumpyArrays()


class Worker:
    def __init__(self, bridge: ctypes.CDLL, program: Program) -> None:
        self.bridge = bridge
        self.program = program
        self.arrays = arrays_for(program)
        self.function: Callable[..., Any] | None = None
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
            else:
                self.inputs, self.outputs, self.results = [], [], []
                self.arrays.free_cached()
        except Refusal as refusal:
            self.fail(*refusal.args)
        except BaseException as error:  # sys.exit() too
            summary = self.log_error(error)
            missing = error.name if isinstance(error, ModuleNotFoundError) else None
            if step == LOAD:
                self.fail("COMPILE_ERROR", f"it does not import: {summary}", missing)
            else:
                self.fail("RUNTIME_ERROR", f"raised {summary}", missing)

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
        details = "\n".join(errors[:5]) if errors and self.program.fields["extension"] else text
        print("".join(traceback.format_list(frames)).replace(folder, "") + details, file=sys.stderr)
        return lines[-1] if isinstance(error, SyntaxError) else lines[0][:200]

    def load(self) -> None:
        if self.function is None:
            self.function = self.program.load()
        if self.function is None:
            names = " or ".join(self.program.fields["functions"])
            raise Refusal("COMPILE_ERROR", f"it defines no function {names}")

    def prepare(self, inputs: Any, outputs: Any) -> None:
        self.results = []
        wrap = self.arrays.wrap
        self.inputs = [wrap(inputs[i], p.dtype, False) for i, p in enumerate(self.program.inputs)]
        self.outputs = [wrap(outputs[i], p.dtype, True) for i, p in enumerate(self.program.outputs)]
        if self.program.fills_outputs:
            return
        # These blocks are the next that the allocator hands out, and hold the last results.
        spares = [self.arrays.empty_like(output) for output in self.outputs]
        for index, spare in enumerate(spares):
            self.bridge.assay_poison(index, self.arrays.place_of(spare)[0])

    def run(self) -> None:
        """All of this is timed, so there is no later moment to which work could be put off."""
        assert self.function is not None
        arguments = [a.item() if p.scalar else a for a, p in zip(self.inputs, self.program.inputs)]
        if self.program.fills_outputs:
            self.function(*arguments, *self.outputs)
            values = self.outputs
        else:
            values = self.unpack(self.function(*arguments))
        for index, value in enumerate(values):
            result = self.checked(value, index)
            self.results.append(result)
            address, strides = self.arrays.place_of(result)
            self.bridge.assay_adopt(index, address, (ctypes.c_int64 * len(strides))(*strides))

    def unpack(self, returned: Any) -> list[Any]:
        names = [output.name for output in self.program.outputs]
        if isinstance(returned, dict):
            for name in names:
                if name not in returned:
                    raise Refusal("INCORRECT_SHAPE", f"returned a dict without the key '{name}'")
            return [returned[name] for name in names]
        values = list(returned) if isinstance(returned, (tuple, list)) else [returned]
        if len(values) != len(names):
            reason = f"returned {len(values)} value(s) for the outputs {', '.join(names)}"
            raise Refusal("INCORRECT_SHAPE", reason)
        return values

    def checked(self, value: Any, index: int) -> Any:
        like = self.outputs[index]
        output = self.program.outputs[index]
        title = f"the output '{output.name}'"
        if value is None:
            raise Refusal("INCORRECT_SHAPE", f"returned None for {title}")
        result = self.arrays.plain(value, like)
        if result.shape != like.shape:
            shapes = f"the shape {list(result.shape)}, but it is {list(like.shape)}"
            raise Refusal("INCORRECT_SHAPE", f"returned {title} with {shapes}")
        # A Python number is converted, which would make 3.7 a right answer for 3.
        if type(value) in (int, float) and "float" not in output.dtype and result.item() != value:
            reason = f"returned {value} for {title}, which is {output.dtype}"
            raise Refusal("INCORRECT_DTYPE", reason)
        if result.dtype != like.dtype:
            dtypes = f"{result.dtype}, but it is {like.dtype}"
            raise Refusal("INCORRECT_DTYPE", f"returned {title} as {dtypes}")
        return result


def main() -> None:
    bridge = ctypes.CDLL(str(Path(__file__).parent.with_name("libassay_worker.so")))
    bridge.assay_adopt.argtypes = [ctypes.c_size_t, ctypes.c_void_p, ctypes.c_void_p]
    bridge.assay_poison.argtypes = [ctypes.c_size_t, ctypes.c_void_p]
    bridge.assay_open_channel()
    program = Program(Path(sys.argv[1]))
    program.import_libraries()
    bridge.assay_serve(Hook(Worker(bridge, program).take))


if __name__ == "__main__":
    main()
