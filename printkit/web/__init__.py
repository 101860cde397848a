"""The pages in the browser, and the one server that they share."""

from typing import Any

Json = dict[str, Any]
