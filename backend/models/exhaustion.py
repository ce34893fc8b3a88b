"""Telling a lack of memory from other failures, without importing the model's library."""

_SIGNS = (
    "out of memory",  # CUDA and MPS
    "can't allocate memory",  # torch on a CPU
    "not enough memory",  # the same on Windows
    "_alloc_failed",  # cuBLAS and cuDNN
    "bad_alloc",
    "invalid buffer size",  # MPS
)


def is_exhaustion(error: BaseException) -> bool:
    if isinstance(error, MemoryError) or "OutOfMemory" in type(error).__name__:
        return True
    return isinstance(error, RuntimeError) and any(sign in str(error).lower() for sign in _SIGNS)
