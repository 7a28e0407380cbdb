"""Finds an operator's samples in OpInfo, the test data that comes with torch."""

from __future__ import annotations

import contextlib
import functools
import importlib
import importlib.util
import itertools
import sys
import types
import unittest
from collections.abc import Iterator
from typing import Any

import torch
from assay_arguments import Unsupported
from assay_operator import Recording
from assay_samples import FrozenCall

# Tried in turn, until an operator has samples.
USUAL_DTYPES = (["float32", "bfloat16"], ["int32"], ["bool"], ["complex64"])


@functools.cache
def entries() -> list[Any]:
    if importlib.util.find_spec("expecttest") is None:  # only torch's own tests use it
        stub = sys.modules["expecttest"] = types.ModuleType("expecttest")
        vars(stub).update(ACCEPT=False, TestCase=unittest.TestCase)
    return list(importlib.import_module("torch.testing._internal.common_methods_invocations").op_db)


def plain_name(name: str) -> str:
    """`layer_norm` for both `nn.functional.layer_norm` and `native_layer_norm`."""
    return name.removeprefix("nn.functional.").replace(".", "_").strip("_").removeprefix("native_")


def samples_of(entry: Any, device: str, dtype: str) -> Iterator[Any]:
    """The entry's samples. Its own sample_inputs() would give the same values for every seed."""
    if getattr(torch, dtype) not in entry.supported_dtypes(device):
        return
    with contextlib.suppress(Exception):  # some cannot be made on every device, or Python
        yield from entry.sample_inputs_func(entry, device, getattr(torch, dtype), False)


def call_entry(entry: Any, sample: Any, in_place: bool, recording: Recording) -> None:
    function = entry.inplace_variant if in_place and entry.inplace_variant else entry.op
    # An entry may seed the generator itself, which would give the next sample the usual values.
    state = torch.get_rng_state()
    with contextlib.suppress(Exception), recording:  # a sample that it refuses shows no call
        function(sample.input, *sample.args, **sample.kwargs)
    torch.set_rng_state(state)


@functools.cache
def entries_by_call(device: str, dtype: str) -> dict[str, list[Any]]:
    """For each operator, the three entries that call it with the fewest other calls beside it."""
    found: dict[str, dict[int, int]] = {}
    for index, entry in enumerate(entries()):
        for sample in itertools.islice(samples_of(entry, device, dtype), 6):
            recording = Recording()
            call_entry(entry, sample, False, recording)
            for name in recording.called:
                found.setdefault(name, {}).setdefault(index, len(recording.called))
    return {
        name: [entries()[index] for index in sorted(counts, key=counts.__getitem__)[:3]]
        for name, counts in found.items()
    }


def calls_in(entry: Any, operator: Any, device: str, dtype: str) -> Iterator[FrozenCall]:
    """The first call of the operator that each of the entry's samples makes."""
    calls: list[FrozenCall] = []

    def watch(called: Any, args: Any, kwargs: Any) -> None:
        if called is operator and not calls:
            calls.append(FrozenCall(operator, args, kwargs))

    in_place = operator._schema.name.endswith("_") and not operator._schema.name.endswith("__")
    for sample in samples_of(entry, device, dtype):
        call_entry(entry, sample, in_place, Recording(watch))
        yield from calls
        calls.clear()


def direct_calls(entry: Any, operator: Any, device: str, dtype: str) -> Iterator[FrozenCall]:
    """The samples as calls, for an operator such as matmul, which torch decomposes unseen."""
    for sample in samples_of(entry, device, dtype):
        args = [sample.input, *sample.args]
        with contextlib.suppress(Unsupported, RuntimeError, TypeError, IndexError, ValueError):
            call = FrozenCall(operator, args, sample.kwargs)
            operator(*args, **sample.kwargs)
            yield call


def calls_of(
    operators: list[Any], device: str, dtypes: list[str]
) -> dict[Any, list[tuple[str, FrozenCall]]]:
    """Named calls for those overloads of one operator that have any."""
    name = plain_name(operators[0]._schema.name.removeprefix("aten::"))
    named = [e for e in entries() if name in map(plain_name, (e.name, e.aten_name or ""))]
    # The samples of `unique` call unique_dim, but not its first few.
    related = [entry for entry in entries() if name.startswith(plain_name(entry.name) + "_")]
    searches = [
        (calls_in, lambda _operator, _dtype: named),
        (direct_calls, lambda _operator, _dtype: named),
        (
            calls_in,
            lambda operator, dtype: entries_by_call(device, dtype).get(str(operator), related),
        ),
    ]
    choices = [dtypes] if dtypes else USUAL_DTYPES
    attempts = [*itertools.product(searches[:2], choices), (searches[2], choices[0])]
    for (search, entries_for), chosen in attempts:
        found: dict[Any, list[tuple[str, FrozenCall]]] = {}
        for operator, dtype in itertools.product(operators, chosen):
            sources = entries_for(operator, dtype)
            calls = (call for entry in sources for call in search(entry, operator, device, dtype))
            for number, call in enumerate(calls, 1):
                found.setdefault(operator, []).append((f"{dtype}-{number}", call))
        if found:
            return found
    return {}
