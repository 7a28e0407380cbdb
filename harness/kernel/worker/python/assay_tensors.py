"""The worker's DLPack tensors as NumPy arrays or torch tensors. No element is copied."""

from __future__ import annotations

import ctypes
import importlib
import math
from typing import Any, Protocol

CUDA = 2  # DLPack's device type


class DLTensor(ctypes.Structure):
    _fields_ = [
        ("data", ctypes.c_void_p),
        ("device_type", ctypes.c_int32),
        ("device_id", ctypes.c_int32),
        ("ndim", ctypes.c_int32),
        ("code", ctypes.c_uint8),
        ("bits", ctypes.c_uint8),
        ("lanes", ctypes.c_uint16),
        ("shape", ctypes.POINTER(ctypes.c_int64)),
        ("strides", ctypes.POINTER(ctypes.c_int64)),
        ("byte_offset", ctypes.c_uint64),
    ]

    def lengths(self) -> tuple[int, ...]:
        return tuple(self.shape[: self.ndim])

    def byte_count(self) -> int:
        return int(math.prod(self.lengths()) * self.bits * self.lanes // 8)


class DLManagedTensor(ctypes.Structure):
    _fields_ = [("tensor", DLTensor), ("context", ctypes.c_void_p), ("deleter", ctypes.c_void_p)]


class Arrays(Protocol):
    """What the worker needs of an array library."""

    def wrap(self, tensor: DLTensor, dtype: str, writable: bool) -> Any:
        """An array over the tensor's memory."""

    def plain(self, value: Any, like: Any) -> Any:
        """`value` as an array of the library's own class, on the device of `like`.

        A subclass could put off its work until it is read. Only a Python number gets another dtype.
        """

    def empty_like(self, array: Any) -> Any:
        """From the allocator that a solution's results come from."""

    def place_of(self, array: Any) -> tuple[int, list[int]]:
        """Its address, and its strides in bytes."""

    def free_cached(self) -> None:
        """Gives back what the allocator holds on to."""


class NumpyArrays:
    def __init__(self) -> None:
        self.np: Any = importlib.import_module("numpy")

    def wrap(self, tensor: DLTensor, dtype: str, writable: bool) -> Any:
        # NumPy's from_dlpack knows few dtypes, and before 2.1 gives only read-only arrays.
        if dtype == "bfloat16" or dtype.startswith("float8"):
            importlib.import_module("ml_dtypes")
        memory = (ctypes.c_char * tensor.byte_count()).from_address(tensor.data)
        array = self.np.frombuffer(memory, "uint8" if dtype == "float4_e2m1" else dtype)
        array.flags.writeable = writable
        return array.reshape(tensor.lengths())

    def plain(self, value: Any, like: Any) -> Any:
        return self.np.asarray(
            value, like.dtype if type(value) in (bool, int, float, complex) else None
        )

    def empty_like(self, array: Any) -> Any:
        return self.np.empty_like(array)

    def place_of(self, array: Any) -> tuple[int, list[int]]:
        return array.ctypes.data, list(array.strides)

    def free_cached(self) -> None:
        pass


class TorchArrays:
    def __init__(self, on_gpu: bool) -> None:
        self.torch: Any = importlib.import_module("torch")
        self.torch.set_grad_enabled(False)
        self.on_gpu = on_gpu
        if on_gpu:
            self.torch.cuda.init()
        # torch looks at a description again when the tensor dies, which may be at any time.
        self.descriptions: dict[tuple[int, int], DLManagedTensor] = {}
        self.new_capsule = ctypes.PYFUNCTYPE(
            ctypes.py_object, ctypes.c_void_p, ctypes.c_char_p, ctypes.c_void_p
        )(("PyCapsule_New", ctypes.pythonapi))

    def wrap(self, tensor: DLTensor, dtype: str, writable: bool) -> Any:
        element = getattr(self.torch, "float4_e2m1fn_x2" if dtype == "float4_e2m1" else dtype)
        size = tensor.byte_count()
        if size == 0:
            device = "cuda" if tensor.device_type == CUDA else "cpu"
            return self.torch.empty(tensor.lengths(), dtype=element, device=device)
        # As bytes, since each release of torch takes other dtypes through DLPack.
        flat = DLTensor(tensor.data, tensor.device_type, 0, 1, 1, 8, 1, (ctypes.c_int64 * 1)(size))
        managed = self.descriptions.setdefault((tensor.data, size), DLManagedTensor(flat))
        capsule = self.new_capsule(ctypes.addressof(managed), b"dltensor", None)
        return self.torch.from_dlpack(capsule).view(element).view(tensor.lengths())

    def plain(self, value: Any, like: Any) -> Any:
        if not isinstance(value, self.torch.Tensor):
            dtype = like.dtype if type(value) in (bool, int, float, complex) else None
            value = self.torch.as_tensor(value, dtype=dtype)
        elif type(value) is not self.torch.Tensor:
            value = value.as_subclass(self.torch.Tensor)
        return value.resolve_conj().resolve_neg().to(like.device)

    def empty_like(self, array: Any) -> Any:
        return self.torch.empty_like(array)

    def place_of(self, array: Any) -> tuple[int, list[int]]:
        return array.data_ptr(), [stride * array.element_size() for stride in array.stride()]

    def free_cached(self) -> None:
        # It waits for the GPU, which is not worth it for each of thousands of tiny samples.
        if self.on_gpu and self.torch.cuda.memory_reserved() > 256_000_000:
            self.torch.cuda.empty_cache()
