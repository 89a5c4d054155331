"""Every test works in a folder of its own, away from the user's profiles and cache."""

from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def own_folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    # Matplotlib would otherwise list the fonts again in each new home.
    monkeypatch.setenv("MPLCONFIGDIR", str(tmp_path.parent / "matplotlib"))
    for name in ("HOME", "XDG_DATA_HOME", "BLUFF_CACHE"):
        monkeypatch.setenv(name, str(tmp_path))
