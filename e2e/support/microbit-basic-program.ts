/** The least that speaks the line protocol: it reads a byte every 50 ms, and answers only when it has finished. */
export const BASIC_PROGRAM = `from microbit import *
import music
def say(text):
    print(text + "|" + str(running_time()))
line = ""
wanted = ""
say("STATUS|ready")
while True:
    sleep(50)
    for name, button in (("a", button_a), ("b", button_b)):
        if wanted in (name, "any") and button.is_pressed():
            wanted = ""
            say("BUTTON|" + name + "|pressed")
    if wanted and running_time() >= until:
        print("BUTTON_TIMEOUT|" + wanted + "|" + seconds)
        wanted = ""
    line += str(uart.read(1) or b"", "utf-8")
    if not line.endswith("\\n"):
        continue
    name, text = (line.strip().split(":", 1) + [""])[:2]
    line = ""
    if name == "MESSAGE":
        display.scroll(text, delay=1)
        say("STATUS|displayed:" + text)
    if name == "TEMP":
        say("TEMP|" + str(temperature()))
    if name == "MUSIC":
        print("playing")
        music.play(text.split(","))
        say("STATUS|music_played:" + str(text.count(",") + 1) + "_notes")
    if name == "WAIT_BUTTON":
        wanted, seconds = text.split(":")
        until = running_time() + float(seconds) * 1000
        say("STATUS|waiting_for_button:" + wanted)
`;
