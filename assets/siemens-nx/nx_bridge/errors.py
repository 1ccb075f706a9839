"""The tools' error shape."""

from typing import Any

Json = dict[str, Any]


class BridgeError(Exception):
    def __init__(self, code: str, message: str, suggestion: str | None = None, **more: object) -> None:
        super().__init__(f"NX_{code}: {message} {suggestion or ''}".strip())
        self.data: Json = {"status": "error", "code": f"NX_{code}", "message": message, "retryable": False, **more}
        if suggestion:
            self.data["suggestion"] = suggestion
