"""Loads a reference or a solution, as the file program.json beside its sources describes it."""

from __future__ import annotations

import ctypes
import importlib
import importlib.util
import json
import os
import sys
import types
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Callable

PACKAGE = "assay_solution"

Call = Callable[[], Any]


@dataclass
class Parameter:
    name: str
    dtype: str
    scalar: bool = False
    mutated: bool = False
    may_be_left_out: bool = False


class Draw(ctypes.Structure):
    """As in kernel/judge/input_values.h."""

    _fields_ = [
        ("seed", ctypes.c_uint64),
        ("factor", ctypes.c_double),
        ("shift", ctypes.c_double),
        ("last_bits", ctypes.c_uint64),
    ]


class Program:
    """A definition's reference or solution. kernel/eval/python_program.cpp writes program.json."""

    def __init__(self, description: Path) -> None:
        self.fields: dict[str, Any] = json.loads(description.read_bytes())
        self.sources = description.with_name("sources")
        self.take_sample(self.fields)
        self.libraries: list[str] = self.fields["libraries"]
        self.on_gpu: bool = self.fields["on_gpu"]
        self.fills_outputs: bool = self.fields["fills_outputs"]

    def take_sample(self, sample: dict[str, Any]) -> None:
        """Without a definition, each workload describes its own arguments."""
        self.sample = sample
        self.inputs = [Parameter(**fields) for fields in sample["inputs"]]
        self.outputs = [Parameter(**fields) for fields in sample["outputs"]]

    def import_libraries(self) -> None:
        """Imports torch, Triton or NumPy, whose seconds must not be charged to the solution."""
        if "torch" in self.libraries:
            keep_bytecode_of("torch")
        sys.dont_write_bytecode = False
        for library in self.libraries:
            importlib.import_module(library)
        sys.dont_write_bytecode = True
        # Solutions that compile CUDA on import often give it one and the same name.
        os.environ["TORCH_EXTENSIONS_DIR"] = str(self.sources.with_name("extensions"))

    def load(self) -> Callable[..., Any] | None:
        """The function to call, or None if the program has no function of the right name."""
        entry = self.sources / self.fields["entry_file"]
        module = self.build_extension() if self.fields["extension"] else self.import_file(entry, {})
        return self.function_in(module)

    def draw(self, draw: Draw, pools: list[Any]) -> None:
        """Fills the pools of the inputs whose values it makes itself."""

    def arrange(self, function: Callable[..., Any], inputs: list[Any], outputs: list[Any]) -> Call:
        """Binds the arguments, outside the timed call. The inputs get their values afterwards."""

        def call() -> Any:
            arguments = [a.item() if p.scalar else a for a, p in zip(inputs, self.inputs)]
            if not self.fills_outputs:
                return function(*arguments)
            function(*arguments, *outputs)
            return outputs

        return call

    def watched(self, call: Call) -> tuple[Any, bool]:
        """Makes the call, and tells too whether it did no more than call the reference."""
        return call(), False

    def function_in(self, module: Any) -> Callable[..., Any] | None:
        functions = (getattr(module, name, None) for name in self.fields["functions"])
        return next((function for function in functions if callable(function)), None)

    def import_file(self, entry: Path, known: dict[str, Any]) -> types.ModuleType:
        # Last on the path, so that a solution named triton.py does not stand in for Triton.
        sys.path += [str(entry.parent), str(self.sources), *self.fields["search"]]
        # Within a package, as in FlashInfer-Bench, so that relative imports work too.
        package = sys.modules[PACKAGE] = types.ModuleType(PACKAGE)
        package.__path__ = [str(self.sources)]
        parts = entry.relative_to(self.sources).with_suffix("").parts
        name = ".".join([PACKAGE, *(part.replace(".", "_") for part in parts)])
        return import_source(name, entry, known)

    def build_extension(self) -> Any:
        options = self.fields["extension"]
        folder = self.sources.with_name("build")
        folder.mkdir(exist_ok=True)
        (folder / "lock").unlink(missing_ok=True)  # of a build that ran out of time
        if options["arch"]:
            os.environ["TORCH_CUDA_ARCH_LIST"] = options["arch"]
        endings = (".cu", ".cpp", ".cc", ".cxx", ".c")
        builder: Any = importlib.import_module("torch.utils.cpp_extension")
        return builder.load(
            name=PACKAGE,
            sources=sorted(str(path) for path in self.sources.rglob("*") if path.suffix in endings),
            extra_include_paths=[str(self.sources), *options["include"]],
            extra_cflags=options["cpp_flags"],
            extra_cuda_cflags=options["cuda_flags"],
            extra_ldflags=options["link_flags"],
            with_cuda=options["cuda"],
            build_directory=str(folder),
        )


def import_source(name: str, file: Path, known: dict[str, Any] | None = None) -> types.ModuleType:
    """Imports the file as the module `name`, which starts with the globals in `known`."""
    spec = importlib.util.spec_from_file_location(name, file)
    if spec is None or spec.loader is None:
        raise ImportError(f"{file.name} is no Python file")
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    vars(module).update(known or {})
    spec.loader.exec_module(module)
    return module


def keep_bytecode_of(package: str) -> None:
    """Caches the bytecode of a package that has none, or every import would compile it anew."""
    spec = importlib.util.find_spec(package)
    if spec is None or spec.origin is None or spec.cached is None or sys.pycache_prefix:
        return
    if not os.path.exists(spec.cached):
        cache = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
        sys.pycache_prefix = os.path.join(cache, "assay", "python")
