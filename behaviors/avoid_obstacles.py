"""Roams, and turns away from obstacles.

It needs the ultrasonic sensor on port 4 and a bumper on port 1.
"""

SECONDS = 30
TOO_CLOSE_CM = 25


def run(robot: Robot) -> str:
    turns = 0
    robot.read_sensor(4, "ultrasonic")
    while robot.time() < SECONDS:
        if robot.read_sensor(1, "touch")["value"]:
            robot.drive_distance(-8)
        elif robot.read_sensor(4, "ultrasonic")["value"] > TOO_CLOSE_CM:
            robot.run_motors(["B", "C"], [40, 40])
            continue
        robot.turn_in_place(90)
        turns += 1
    return f"turned away {turns} times"
