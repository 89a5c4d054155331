"""What is a die worth? The opener's proven chances, for every rule set by every pair of cups.

`python -m bluff.study FOLDER` runs it. It needs the `study` extra: Dask and Matplotlib.
"""

from bluff.study._run import games, local_cluster, run
from bluff.study._table import Row

__all__ = ["Row", "games", "local_cluster", "run"]
