"""Solves bluffing games and proves its answers.

`bluff.cards`, `bluff.matrix` and `bluff.dice` have a function for each command. Bad input raises
`ValueError`. Long calls release the GIL, stop on Ctrl-C, and take `progress` and `threads`.
"""

from bluff import _native, cards, dice, matrix
from bluff._arguments import Progress

__all__ = ["Progress", "cards", "dice", "matrix"]
__version__: str = _native.VERSION
