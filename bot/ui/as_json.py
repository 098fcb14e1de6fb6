"""Results for scripts. These field names are public."""

from typing import Any, TypeAlias

Json: TypeAlias = dict[str, Any]
