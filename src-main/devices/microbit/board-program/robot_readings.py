# The commands that only read. Each gives the fields of its reply.
import os

import microbit as mb
from robot_outputs import driven, pin


def read(name: str, text: str) -> tuple[object, ...]:
    if name == "HELLO":
        return 1, os.uname().machine
    if name == "TEMP":
        return (mb.temperature(),)
    if name == "ACCEL":
        return mb.accelerometer.get_values()
    if name == "LIGHT":
        return (mb.display.read_light_level(),)
    if name == "BUTTONS":
        return int(mb.button_a.is_pressed()), int(mb.button_b.is_pressed())
    if name == "PIXELS":
        return ("".join(str(mb.display.get_pixel(i % 5, i // 5)) for i in range(25)),)
    if text in driven:
        raise ValueError("the pin is on")
    if name == "ANALOG":
        return (pin(text).read_analog(),)
    if name == "DIGITAL":
        return (pin(text).read_digital(),)
    if name == "COMPASS":
        # Asking for a heading would start the calibration, which waits for a person.
        return mb.compass.get_field_strength(), mb.compass.heading() if mb.compass.is_calibrated() else -1
    raise ValueError("unknown command")
