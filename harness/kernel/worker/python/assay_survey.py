"""Finds out what problems or operators take and give: python assay_survey.py REQUEST ANSWERS

Each unit gets a line of JSON in ANSWERS, in order, so that a crash costs only the unit after the
last line. An operator's sample is announced there before it is tried, so that a crash or a hang on
it costs only that sample. kernel/torch/survey.cpp writes the request and reads the answers.
"""

from __future__ import annotations

import json
import math
import signal
import sys
import traceback
import warnings
from pathlib import Path
from typing import Any, TextIO

from assay_program import keep_bytecode_of

# For one of OpInfo's tiny samples, whose operator has been called before.
SAMPLE_SECONDS = 10
MOST_SECONDS = 1e9  # that an alarm takes


class Alarm:
    """Limits the time of a unit and of each sample. SIGALRM ends even an operator that hangs."""

    def __init__(self, request: dict[str, Any], unit: int, answers: TextIO) -> None:
        self.answers = answers
        self.fatal: dict[str, str] = request["fatal_samples"].get(str(unit)) or {}
        self.seconds = max(SAMPLE_SECONDS, 0 if request["trace"] is None else request["timeout"])
        signal.alarm(math.ceil(min(request["unit_seconds"], MOST_SECONDS)))

    def admit(self, uuid: str) -> None:
        """Announces a sample. Raises if that sample has ended an earlier process."""
        if uuid in self.fatal:
            raise RuntimeError(self.fatal[uuid])
        print(json.dumps({"trying": uuid}), file=self.answers)
        signal.alarm(math.ceil(min(self.seconds, MOST_SECONDS)))


def overloads_named(name: str) -> list[Any]:
    """`name` is as in add.Tensor, or as a folder has it: add__Tensor, add___Tensor, relu."""
    from torch import ops

    splits = [(name, ""), name.rpartition("." if "." in name else "__")[::2]]
    for base, overload in splits:
        packet: Any = getattr(ops.aten, base, None) if base.isidentifier() else None
        known = packet.overloads() if hasattr(packet, "overloads") else []
        if known and (not overload or overload in known):
            return [getattr(packet, each) for each in ([overload] if overload else known)]
    return []


def survey_operator(
    name: str, request: dict[str, Any], trace: Any, data: Path, alarm: Alarm
) -> dict[str, Any]:
    from assay_opinfo import calls_of
    from assay_samples import FrozenCall, Samples
    from assay_trace import with_tensors

    device = "cuda" if request["on_gpu"] else "cpu"
    overloads = overloads_named(name)
    if not overloads:
        return {"unjudged": f"'{name}' names no ATen operator of this torch"}
    if trace:
        found = {each: trace.calls.get(str(each).removeprefix("aten.")) for each in overloads}
    else:
        found = dict(calls_of(overloads, device, request["dtypes"]))
    having = [each for each, calls in found.items() if calls]
    chosen = [each for each in having if str(each).endswith(".default")] or having
    if len(chosen) > 1:
        return {"unjudged": f"it could be any of {', '.join(map(str, chosen))}; name the overload"}
    if not chosen:
        return {"unjudged": f"{'the trace' if trace else 'OpInfo'} has no sample for it"}
    operator = chosen[0]
    samples = Samples(operator, request["on_gpu"], None if trace else data, alarm.admit)
    if not trace:
        samples.add_all(found[operator])
    for key, call in found[operator].items() if trace else []:
        try:
            kwargs = {word: with_tensors(value, device) for word, value in call[1].items()}
            samples.add(f"line {key}", FrozenCall(operator, with_tensors(call[0], device), kwargs))
        except Exception as error:  # such as too little memory
            samples.refuse(f"line {key}", error)
    return samples.unit()


def describe_samples(unit: dict[str, Any], number: int) -> None:
    """Gives each sample the JSON text that tells a worker how to make its call."""
    for sample in unit.get("samples", []):
        description: dict[str, Any] = {"unit": number, **sample.pop("extra", {})}
        for side in ("inputs", "outputs"):
            description[side] = [
                {
                    "name": each["name"],
                    "dtype": each["dtype"],
                    "mutated": each.get("mutated", False),
                }
                for each in sample[side]
            ]
        sample["description"] = json.dumps(description)


def cause_of(error: BaseException, file: str) -> str:
    lines = [f.lineno for f in traceback.extract_tb(error.__traceback__) if f.filename == file]
    place = f"{Path(file).name}:{lines[-1]}: " if lines else ""
    return f"{place}{type(error).__name__}: {error}"[:400]


def main() -> None:
    request = json.loads(Path(sys.argv[1]).read_bytes())
    answers = Path(sys.argv[2])
    del sys.argv[1:]  # torch's tests would read them
    keep_bytecode_of("torch")
    sys.dont_write_bytecode = False
    import torch
    from assay_problem import survey_problem
    from assay_trace import Trace

    warnings.simplefilter("ignore")
    torch.set_grad_enabled(False)
    trace = None if request["trace"] is None else Trace(request["trace"])
    with answers.open("w", encoding="utf-8", buffering=1) as file:
        print(json.dumps({"mistakes": list(trace.mistakes.items()) if trace else []}), file=file)
        for number, name in request["units"]:
            torch.manual_seed(request["seed"])
            alarm = Alarm(request, number, file)
            try:
                if request["are_problems"]:
                    sys.dont_write_bytecode = True
                    unit = survey_problem(Path(name), request["on_gpu"])
                else:
                    data = answers.with_suffix(".data")
                    unit = survey_operator(name, request, trace, data, alarm)
            except (Exception, SystemExit) as error:
                unit = {"unjudged": f"the reference cannot run: {cause_of(error, name)}"}
            signal.alarm(0)
            describe_samples(unit, number)
            print(json.dumps(unit), file=file)
            if request["on_gpu"]:
                torch.cuda.synchronize()  # ends this process if that unit has spoiled the GPU
                torch.cuda.empty_cache()


if __name__ == "__main__":
    main()
