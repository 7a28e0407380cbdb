"""Loads a reference or a solution, as the file program.json beside its sources describes it."""

from __future__ import annotations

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


@dataclass
class Parameter:
    name: str
    dtype: str
    scalar: bool
    mutated: bool
    may_be_left_out: bool


class Program:
    """kernel/eval/python_program.cpp writes the description."""

    def __init__(self, description: Path) -> None:
        self.fields: dict[str, Any] = json.loads(description.read_bytes())
        self.sources = description.with_name("sources")
        self.inputs = [Parameter(**fields) for fields in self.fields["inputs"]]
        self.outputs = [Parameter(**fields) for fields in self.fields["outputs"]]
        self.libraries: list[str] = self.fields["libraries"]
        self.on_gpu: bool = self.fields["on_gpu"]
        self.fills_outputs: bool = self.fields["fills_outputs"]

    def import_libraries(self) -> None:
        """Those that are not the solution's own work, and take seconds."""
        if "torch" in self.libraries:
            keep_bytecode_of("torch")
        sys.dont_write_bytecode = False
        for library in self.libraries:
            importlib.import_module(library)
        sys.dont_write_bytecode = True

    def load(self) -> Callable[..., Any] | None:
        """Nothing if it has no function of the right name."""
        entry = self.sources / self.fields["entry_file"]
        module = self.build_extension() if self.fields["extension"] else self.import_file(entry)
        functions = (getattr(module, name, None) for name in self.fields["functions"])
        return next((function for function in functions if callable(function)), None)

    def import_file(self, entry: Path) -> types.ModuleType:
        # Last on the path, so that a solution named triton.py does not stand in for Triton.
        sys.path += [str(entry.parent), str(self.sources), *self.fields["search"]]
        # Within a package, as in FlashInfer-Bench, so that relative imports work too.
        package = sys.modules[PACKAGE] = types.ModuleType(PACKAGE)
        package.__path__ = [str(self.sources)]
        parts = entry.relative_to(self.sources).with_suffix("").parts
        name = ".".join([PACKAGE, *(part.replace(".", "_") for part in parts)])
        spec = importlib.util.spec_from_file_location(name, entry)
        if spec is None or spec.loader is None:
            raise ImportError(f"{entry.name} is no Python file")
        module = sys.modules[name] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
        return module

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


def keep_bytecode_of(package: str) -> None:
    """A read-only installation without bytecode is compiled anew by every import."""
    spec = importlib.util.find_spec(package)
    if spec is None or spec.origin is None or spec.cached is None or sys.pycache_prefix:
        return
    if not os.path.exists(spec.cached):
        cache = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
        sys.pycache_prefix = os.path.join(cache, "assay", "python")
