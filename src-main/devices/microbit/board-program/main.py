# Installed by Robot NXT Control, for the micro:bit V1 and V2.
# The work is in small modules, because a V1 compiles each in 10 KB and never frees what main.py took.
import robot_outputs
import robot_readings  # noqa: F401 # pyright: ignore[reportUnusedImport]
from robot_link import serve

try:
    serve()
finally:
    robot_outputs.stop()
