"""The filters' functions by name, for the classes on which they are built."""

from collections.abc import Callable
from typing import Any

functions: dict[str, Callable[..., Any]] = {}
