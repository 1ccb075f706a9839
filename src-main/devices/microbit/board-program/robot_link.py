# Answers the commands that arrive over USB, one line each. Nothing but the compass's calibration blocks.
import gc

import microbit as mb
import robot_outputs as outputs
from robot_readings import read

parts = ""
awaited = ""
wait_seconds = 0.0
wait_start = 0


def say(*fields: object) -> None:
    for field in fields:
        print(field, end="|")
    print(mb.running_time())


def run(line: str) -> None:
    global parts, awaited, wait_seconds, wait_start
    name = line[: line.find(":")]
    text = line[len(name) + 1 :]
    if name == "PART":
        # A long command comes in pieces that each fit the receive buffer. A last mark keeps their spaces.
        if text.startswith("0:MUSIC:"):
            # A V1 has no room for two long tunes.
            outputs.play("R:1")
        offset, text = text.split(":", 1)
        parts = text[:-1] if offset == "0" else parts + text[:-1]
        say(name, len(parts))
    elif name == "MESSAGE":
        mb.display.scroll(text, wait=False)
        say("STATUS", "displayed:" + text)
    elif name == "IMAGE":
        mb.display.show(mb.Image(text))
        say("STATUS", "displayed:" + text)
    elif name == "MUSIC":
        say("STATUS", "music_played:" + str(outputs.play(text)) + "_notes")
    elif name == "WAIT_BUTTON":
        button, text = text.split(":")
        wait_seconds = float(text)
        wait_start = mb.running_time()
        awaited = button
        mb.button_a.was_pressed()
        mb.button_b.was_pressed()
        say("STATUS", "waiting_for_button:" + button)
    elif name == "KEEP" and text.split(":")[0] not in outputs.driven:
        # A renewal that comes too late must not start a motor again.
        say(name, "off")
    elif name in ("PIN", "KEEP"):
        outputs.drive(*text.split(":"))
        say(name, text)
    elif name == "STOP":
        outputs.stop()
        say(name)
    elif name == "CALIBRATE":
        # Nothing else runs meanwhile, so no pin could be switched off in time.
        outputs.stop()
        mb.compass.calibrate()
        say(name)
    else:
        say(name, *read(name, text))


def watch_buttons() -> None:
    global awaited
    wanted = awaited
    for name in "ab":
        if wanted in (name, "any") and getattr(mb, "button_" + name).was_pressed():
            awaited = ""
            say("BUTTON", name, "pressed")
    if awaited and mb.running_time() - wait_start >= wait_seconds * 1000:
        print("BUTTON_TIMEOUT", awaited, wait_seconds, sep="|")
        awaited = ""


def serve() -> None:
    global parts
    received = b""
    say("STATUS", "ready")
    while True:
        outputs.expire()
        watch_buttons()
        try:
            received += mb.uart.read(64) or b""
            if b"\n" in received:
                raw, received = received.split(b"\n", 1)
                line = str(raw, "utf-8").strip()
                if line == "RUN:":
                    line, parts = parts, ""
                if line:
                    gc.collect()
                    run(line)
            elif len(received) > 600:
                received = b""
            else:
                mb.sleep(1)
        except Exception as error:
            parts = ""
            say("ERROR", repr(error))
