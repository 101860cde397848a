"""Keep deeply nested calls quick.

Python keeps its frames in blocks of 16 kB, and gives a block back to the system as soon as it is empty.
A loop that happens to run at the edge of one gets and frees a block for every call, which can be a fifth
of a layout's time.
"""

from collections.abc import Callable
from typing import TypeVar

Result = TypeVar("Result")


def in_one_block(function: Callable[..., Result], *arguments: object) -> Result:
    return function(*arguments)


# A frame of just over 256 kB gets a block of twice that, whose other half serves all calls beneath it.
in_one_block.__code__ = in_one_block.__code__.replace(co_stacksize=2**15)
