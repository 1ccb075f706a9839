"""Keeps every file inside NX_MCP_WORKSPACE, whatever the server has checked."""

import os
import tempfile
from collections.abc import Generator
from contextlib import contextmanager
from pathlib import Path

from .errors import BridgeError


class Workspace:
    def __init__(self, root: Path) -> None:
        root.mkdir(parents=True, exist_ok=True)
        self.root = root.resolve()

    def holds(self, path: str, under: str = "") -> bool:
        return os.path.isabs(path) and self.root / under in Path(os.path.realpath(path)).parents

    def inside(self, path: str, under: str = "") -> Path:
        if self.holds(path, under):
            return Path(os.path.realpath(path))
        advice = "Give NX and the server the same NX_MCP_WORKSPACE."
        raise BridgeError("PATH_OUTSIDE_WORKSPACE", f"{path} is not inside {self.root / under}.", advice)

    def existing(self, path: str, under: str = "") -> Path:
        found = self.inside(path, under)
        if found.is_file():
            return found
        raise BridgeError("FILE_NOT_FOUND", f"There is no file {found}.", "Check its name and the workspace.")

    @contextmanager
    def replacing(self, path: str) -> Generator[Path, None, None]:
        """Gives a temporary path, whose file takes the place of `path` only if all goes well."""
        target = self.inside(path)
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix="export-", dir=target.parent, ignore_cleanup_errors=True) as folder:
            draft = Path(folder, target.name)
            yield draft
            if not draft.is_file() or draft.stat().st_size == 0:
                raise BridgeError("OPERATION_FAILED", "NX wrote no file.", "Look at NX's log file.")
            os.replace(draft, target)
