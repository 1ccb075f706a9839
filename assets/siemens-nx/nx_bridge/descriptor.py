"""bridge.json, by which the server finds this bridge."""

import json
import os
import socket
import tempfile
from pathlib import Path

from .errors import BridgeError
from .server import HOST, PROTOCOL, Server


def folder_from(variable: str) -> Path | None:
    value = os.environ.get(variable, "").strip()
    return Path(value).expanduser().absolute() if value else None


def descriptor_path() -> Path:
    base = folder_from("LOCALAPPDATA") or folder_from("XDG_STATE_HOME") or Path.home() / ".local" / "state"
    return (folder_from("NX_MCP_STATE_DIR") or base / "nx-mcp") / "bridge.json"


def refuse_second_bridge(path: Path) -> None:
    """A live bridge refuses a request without a token at once, however busy NX is."""
    try:
        port = json.loads(path.read_bytes())["port"]
        with socket.create_connection((HOST, port), timeout=2) as probe:
            probe.sendall(b"{}\n")
            is_alive = b'"protocol_version"' in probe.recv(4096)
    except (OSError, ValueError, KeyError, TypeError, OverflowError):
        return
    if is_alive:
        raise BridgeError("BRIDGE_ALREADY_RUNNING", f"{path} names a bridge that answers.", "Create its stop file.")


def publish(path: Path, server: Server, nx_version: str) -> None:
    address = {"host": HOST, "port": server.server_address[1], "token": server.token}
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    # Only its owner can read what mkstemp creates.
    handle, draft = tempfile.mkstemp(dir=path.parent)
    with open(handle, "w", encoding="utf-8") as file:
        json.dump({"protocol_version": PROTOCOL, **address, "pid": os.getpid(), "nx_version": nx_version}, file)
    os.replace(draft, path)


def withdraw(path: Path, server: Server) -> None:
    if path.is_file() and server.token.encode() in path.read_bytes():
        path.unlink()
