"""What users write: query text, read with the vocabulary of a puzzle, and their Python files."""

from collections.abc import Callable, Mapping
from typing import Any

Relations = Mapping[str, Any]  # a user's, by name, with their term types and clause files
Where = str | Callable[[Any, Any], Any] | None  # goals as text, or a function of plan and total
