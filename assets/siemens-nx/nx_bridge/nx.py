"""NXOpen, and the conversions that it needs. It refuses an int where it expects a float."""

import importlib
from collections.abc import Generator, Sequence
from contextlib import contextmanager
from typing import Any

# These exist only inside NX, where each submodule must be imported before its classes can be used.
NXOpen: Any = importlib.import_module("NXOpen")
for submodule in ("Annotations", "Assemblies", "Drawings", "Features", "GeometricUtilities", "Positioning", "UF"):
    importlib.import_module(f"NXOpen.{submodule}")

Native = Any
Vector = Sequence[float]

ORIGIN = (0, 0, 0)
AXES = {"X": (1, 0, 0), "Y": (0, 1, 0), "Z": (0, 0, 1), "-X": (-1, 0, 0), "-Y": (0, -1, 0), "-Z": (0, 0, -1)}
# Each plane's x axis, y axis and normal: right-handed, as on the built-in backend.
FRAMES = {
    "XY": (AXES["X"], AXES["Y"], AXES["Z"]),
    "XZ": (AXES["X"], AXES["Z"], AXES["-Y"]),
    "YZ": (AXES["Y"], AXES["Z"], AXES["X"]),
}
IN_MODELING = NXOpen.SmartObject.UpdateOption.WithinModeling


def point(values: Vector) -> Native:
    return NXOpen.Point3d(*map(float, values))


def vector(values: Vector) -> Native:
    return NXOpen.Vector3d(*map(float, values))


def xyz(native: Native) -> list[float]:
    return [native.X, native.Y, native.Z]


def matrix(axes: Sequence[Vector]) -> Native:
    """From where the X, Y and Z axes point."""
    native = NXOpen.Matrix3x3()
    for row, axis in zip("XYZ", axes, strict=True):
        for column, value in zip("xyz", axis, strict=True):
            setattr(native, row + column, float(value))
    return native


def axes_of(native: Native) -> list[list[float]]:
    return [[getattr(native, row + column) for column in "xyz"] for row in "XYZ"]


def dot(a: Vector, b: Vector) -> float:
    return sum(x * y for x, y in zip(a, b, strict=True))


def formula(value: float) -> str:
    """Only a number ever becomes an expression."""
    return f"{float(value):.10f}".rstrip("0").rstrip(".")


@contextmanager
def building(builder: Native) -> Generator[Native, None, None]:
    try:
        yield builder
    finally:
        builder.Destroy()
