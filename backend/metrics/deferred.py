"""librosa, without the 20 seconds that it spends compiling when it is first imported."""

import importlib
import threading
from collections.abc import Callable
from functools import cache, wraps
from types import ModuleType
from typing import Any

_lock = threading.Lock()


def _on_first_call(compiler: Callable[..., Any]) -> Callable[..., Any]:
    """A numba decorator that compiles a kernel when it is called, for the type it is given."""

    def decorator(*arguments: Any, **options: Any) -> Any:
        if not (arguments and isinstance(arguments[0], list)):
            return compiler(*arguments, **options)
        signatures, *rest = arguments

        def defer(kernel: Any) -> Any:
            if not kernel.__module__.startswith("librosa."):
                return compiler(*arguments, **options)(kernel)

            @cache
            def compiled(dtype: str) -> Any:
                fitting = [text for text in signatures if f"({dtype}" in text]
                return compiler(fitting or signatures, *rest, **options)(kernel)

            @wraps(kernel)
            def call(*values: Any, **keywords: Any) -> Any:
                with _lock:
                    function = compiled(str(getattr(values[0], "dtype", "unknown")))
                return function(*values, **keywords)

            return call

        return defer

    return decorator


@cache
def librosa() -> ModuleType:
    """With `core`, `feature`, `filters`, `onset` and `util` loaded."""
    import numba

    with _lock:
        eager = numba.vectorize, numba.guvectorize
        numba.vectorize, numba.guvectorize = map(_on_first_call, eager)
        try:
            importlib.import_module("librosa.onset")
        finally:
            numba.vectorize, numba.guvectorize = eager
    return importlib.import_module("librosa")
