"""Solves bluffing games and proves its answers.

`bluff.cards`, `bluff.matrix`, `bluff.tree` and `bluff.dice` have the commands as functions. Bad
input raises `ValueError`. Long calls release the GIL, stop on Ctrl-C, and take `progress` and
`threads`.
"""

from bluff import _native, cards, dice, matrix, tree
from bluff._arguments import Progress

__all__ = ["Progress", "cards", "dice", "matrix", "tree"]
__version__: str = _native.VERSION
