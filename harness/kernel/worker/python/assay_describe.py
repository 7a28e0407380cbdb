"""Prints what this interpreter has, a name and a version on each line. It imports none of it."""

import importlib.metadata
import importlib.util
import platform
import runpy
from pathlib import Path


def version_of(package: str) -> str:
    try:
        return importlib.metadata.version(package)
    except importlib.metadata.PackageNotFoundError:
        return "unknown"


def main() -> None:
    print("assay-has python", platform.python_version())
    for package in ("numpy", "ml_dtypes", "torch", "triton", "tilelang"):
        spec = importlib.util.find_spec(package)
        if spec is None or spec.origin is None:
            continue
        print("assay-has", package, version_of(package))
        versions = Path(spec.origin).with_name("version.py")
        if package == "torch" and versions.exists():
            cuda = runpy.run_path(str(versions)).get("cuda")
            if cuda:
                print("assay-has torch_cuda", cuda)


if __name__ == "__main__":
    main()
