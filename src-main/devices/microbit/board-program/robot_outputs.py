# Pins and music. Every pin that is on has a time, by which it goes off unless the computer has renewed it.
import gc

import microbit as mb
import music

driven = {}  # type: dict[str, int]
is_music_on = False


def pin(name: str) -> mb.Pin:
    return getattr(mb, "pin" + name)


def switch_off(name: str) -> None:
    driven.pop(name, 0)
    # This ends PWM, which a digital write alone does not on every firmware.
    pin(name).write_analog(0)
    pin(name).write_digital(0)


def stop_music() -> None:
    global is_music_on
    # Stopping music takes pin 0, so it is not done without need.
    if is_music_on:
        is_music_on = False
        music.stop()


def stop() -> None:
    for name in list(driven):
        switch_off(name)
    stop_music()


def drive(name: str, level: str, ms: str) -> None:
    if name == "0":
        stop_music()
    if level == "0":
        return switch_off(name)
    is_new = name not in driven
    driven[name] = mb.running_time() + int(ms)
    if level == "1023":
        pin(name).write_digital(1)
    else:
        pin(name).write_analog(int(level))
        # A V1 has one period for all pins, which the last tune has changed.
        if is_new:
            pin(name).set_analog_period(20)


def expire() -> None:
    for name in list(driven):
        # The upper bound also ends a pin's time when the clock wraps.
        if not 0 < driven[name] - mb.running_time() <= 2000:
            switch_off(name)


def play(text: str) -> int:
    global is_music_on
    if "0" in driven:
        switch_off("0")
    is_music_on = True
    # This frees the last tune. A note that recurs is kept once, since split() would exhaust a V1's memory.
    music.play("R:1", wait=False)
    gc.collect()
    notes = [""] * (text.count(",") + 1)
    start = 0
    for index in range(len(notes)):
        end = text.find(",", start) % (len(text) + 1)
        note = text[start:end]
        notes[index] = notes[notes.index(note)] if note in notes else note
        start = end + 1
    music.play(notes, wait=False)
    return len(notes)
