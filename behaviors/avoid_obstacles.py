"""Roams for a while, and turns away from what the ultrasonic sensor (4) or the bumper (1) finds."""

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
