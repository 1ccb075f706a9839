# Types for your editor, made from the tools. Begin a behavior with: from robot import Robot
from collections.abc import Mapping, Sequence
from typing import Any

class RobotError(Exception):
    """A robot call was refused, or failed."""

    code: str
    reason: str
    result: Mapping[str, Any]

class MotionError(RobotError):
    """A move or a wait ended early, as at a stall, a timeout or a travel limit."""

class Robot:
    def run_wheels(self, left_power: float, right_power: float, regulated: bool = True, stall_timeout_seconds: float = 1) -> dict[str, Any]:
        """Set the power of the left and the right wheel, and return at once. Positive is forward, by the ports and the reversal in the robot profile. Returns a dict with ok, reason, note."""
    def stop(self) -> None:
        """Brake the motors that this script has set running, and switch its pins off. The script goes on."""
    def plot(self, name: str, value: float) -> None:
        """Add a value to the channel plot:<name>, which shows in the window's chart and goes into the run's log. None or nan makes a gap."""
    def sleep(self, seconds: float) -> None:
        """Wait, as time.sleep does. Motors that are running keep running."""
    def time(self) -> float:
        """The seconds since the script started, as a number."""
    def emergency_stop(self) -> dict[str, Any]:
        """Stop every robot of this server now, with its behaviors and sounds. It brakes, ends the NXT's program, and fails unless confirmed. Returns a dict with ok, motors, state, others."""
    def run_motor(self, port: str, power: float, regulated: bool = True, stall_timeout_seconds: float = 1) -> dict[str, Any]:
        """Start one motor. It returns at once, and runs until stopped, stalled or stops_after_seconds. Prefer a move with an end. Returns a dict with ok, reason, note, power_cap, collided, collision, stops_after_seconds, port, power, regulated. port: A, B, C."""
    def stop_motor(self, port: str, brake: bool = False) -> dict[str, Any]:
        """Stop one motor, whoever drives it. at_rest is false while it still coasts. Returns a dict with ok, brake, at_rest, reason, note, port. port: A, B, C."""
    def wait_motors(self, ports: Sequence[str], timeout_seconds: float = 10, brake: bool = True) -> dict[str, Any]:
        """Wait until motors are at rest (reason stopped). At the timeout it stops them (reason timeout). A run that ended in a stall gives reason stalled. Returns a dict with ok, reason, note, ports, elapsed_seconds, collided, collision. Raises MotionError if it is not ok. ports: A, B, C."""
    def motor_position(self, port: str) -> dict[str, Any]:
        """Read a motor's position in degrees of its shaft, and its other counters. Returns a dict with port, position_degrees, tacho_count, block_tacho_count. port: A, B, C."""
    def motor_state(self, port: str) -> dict[str, Any]:
        """Read what a motor is doing (running, activity, owner, last_stop), its counters, and the last command as the firmware echoes it. Returns a dict with port, power, mode, regulation_mode, turn_ratio, run_state, tacho_limit, tacho_count, block_tacho_count, rotation_count, activity, owner, last_stop, running, brake_mode. port: A, B, C."""
    def run_motors(self, ports: Sequence[str], powers: Sequence[float], regulated: bool = True, stall_timeout_seconds: float = 1) -> dict[str, Any]:
        """Start motors together. It returns at once, and runs until stopped, stalled or stops_after_seconds. Returns a dict with ok, reason, note, power_cap, collided, collision, stops_after_seconds, motors, regulated. ports: A, B, C."""
    def drive_sync(self, left_port: str, right_port: str, power: float, turn_ratio: float = 0, stall_timeout_seconds: float = 1) -> dict[str, Any]:
        """Drive two wheels in step, straight or in a curve. It returns at once, and runs until stopped, stalled or stops_after_seconds. Returns a dict with ok, reason, note, power_cap, collided, collision, stops_after_seconds, left_port, right_port, power, turn_ratio, regulated. left_port: A, B, C. right_port: A, B, C."""
    def stop_motors(self, ports: Sequence[str], brake: bool = False) -> dict[str, Any]:
        """Stop motors, whoever drives them. at_rest is false while one still coasts. Returns a dict with ok, brake, at_rest, reason, note, ports. ports: A, B, C."""
    def zero_motor_position(self, port: str) -> dict[str, Any]:
        """Make the present position 0 for absolute moves. A power cycle or a brick program loses it. Returns a dict with ok, port, position_degrees. port: A, B, C."""
    def move_motors_relative(self, ports: Sequence[str], powers: Sequence[float], degrees: Sequence[float], brake: bool = True, timeout_seconds: float | None = None, stall_timeout_seconds: float = 1, together: bool = False) -> dict[str, Any]:
        """Turn each motor by its degrees, and wait until all have settled. Returns a dict with ok, reason, note, power_cap, collided, collision, motors, brake. Raises MotionError if it is not ok. ports: A, B, C."""
    def motors_relative(self, ports: Sequence[str], powers: Sequence[float], degrees: Sequence[float], brake: bool = True, timeout_seconds: float | None = None, stall_timeout_seconds: float = 1, together: bool = False) -> dict[str, Any]:
        """Turn each motor by its degrees, and wait until all have settled. Returns a dict with ok, reason, note, power_cap, collided, collision, motors, brake. Raises MotionError if it is not ok. ports: A, B, C."""
    def move_motors_absolute(self, ports: Sequence[str], powers: Sequence[float], target_degrees: Sequence[float], brake: bool = True, timeout_seconds: float | None = None, stall_timeout_seconds: float = 1, together: bool = False) -> dict[str, Any]:
        """Turn each motor to its position, and wait until all have settled. Returns a dict with ok, reason, note, power_cap, collided, collision, motors, brake. Raises MotionError if it is not ok. ports: A, B, C."""
    def motors_absolute(self, ports: Sequence[str], powers: Sequence[float], target_degrees: Sequence[float], brake: bool = True, timeout_seconds: float | None = None, stall_timeout_seconds: float = 1, together: bool = False) -> dict[str, Any]:
        """Turn each motor to its position, and wait until all have settled. Returns a dict with ok, reason, note, power_cap, collided, collision, motors, brake. Raises MotionError if it is not ok. ports: A, B, C."""
    def run_motors_until_sensor(self, ports: Sequence[str], powers: Sequence[float], sensor_port: float, sensor_type: str, condition: str, threshold: float | None = None, regulated: bool = True, max_ticks: float = 3600, brake: bool = True, timeout_seconds: float = 20, stall_timeout_seconds: float = 1) -> dict[str, Any]:
        """Run motors until a sensor meets a condition, such as ultrasonic lte 20 (cm). Only reason sensor_reached is ok. Returns a dict with ok, reason, note, power_cap, collided, collision, elapsed_seconds, sensor, brake, motors. Raises MotionError if it is not ok. ports: A, B, C. sensor_type: touch, light, sound, ultrasonic, color, temperature, ambient_light. condition: pressed, released, lt, lte, gt, gte, eq."""
    def motors_until(self, ports: Sequence[str], powers: Sequence[float], sensor_port: float, condition: str, sensor_type: str = "touch", threshold: float | None = None, max_ticks: float = 3600, timeout_seconds: float = 20, regulated: bool = True, brake: bool = True, stall_timeout_seconds: float = 1) -> dict[str, Any]:
        """Run motors until a sensor meets a condition, such as ultrasonic lte 20 (cm). Only reason sensor_reached is ok. Returns a dict with ok, reason, note, power_cap, collided, collision, elapsed_seconds, sensor, brake, motors. Raises MotionError if it is not ok. ports: A, B, C. condition: pressed, released, lt, lte, gt, gte, eq. sensor_type: touch, light, sound, ultrasonic, color, temperature, ambient_light."""
    def move_motor_relative(self, port: str, power: float, degrees: float, brake: bool = True, timeout_seconds: float | None = None, stall_timeout_seconds: float = 1) -> dict[str, Any]:
        """Turn one motor by some degrees and wait until it has settled. A negative power reverses it, as do negative degrees. Returns a dict with ok, reason, note, power_cap, collided, collision, port, power, travelled_ticks, requested_ticks, overshoot_ticks, start_tacho, end_tacho, brake. Raises MotionError if it is not ok. port: A, B, C."""
    def motor_for_ticks(self, port: str, power: float, ticks: float, brake: bool = True, timeout_seconds: float | None = None, stall_timeout_seconds: float = 1) -> dict[str, Any]:
        """Turn one motor by some degrees and wait until it has settled. A negative power reverses it, as do negative degrees. Returns a dict with ok, reason, note, power_cap, collided, collision, port, power, travelled_ticks, requested_ticks, overshoot_ticks, start_tacho, end_tacho, brake. Raises MotionError if it is not ok. port: A, B, C."""
    def move_motor_absolute(self, port: str, target_degrees: float, power: float = 20, brake: bool = True, timeout_seconds: float | None = None, stall_timeout_seconds: float = 1) -> dict[str, Any]:
        """Turn one motor to a position (see zero_motor_position) and wait until it has settled. Returns a dict with ok, reason, note, power_cap, collided, collision, port, target_degrees, actual_degrees, error_degrees, start_degrees, power, brake. Raises MotionError if it is not ok. port: A, B, C."""
    def motor_to(self, port: str, target_degrees: float, power: float = 20, brake: bool = True, timeout_seconds: float | None = None, stall_timeout_seconds: float = 1) -> dict[str, Any]:
        """Turn one motor to a position (see zero_motor_position) and wait until it has settled. Returns a dict with ok, reason, note, power_cap, collided, collision, port, target_degrees, actual_degrees, error_degrees, start_degrees, power, brake. Raises MotionError if it is not ok. port: A, B, C."""
    def run_motor_until_sensor(self, port: str, power: float, sensor_port: float, sensor_type: str, condition: str, threshold: float | None = None, regulated: bool = True, max_ticks: float = 3600, brake: bool = True, timeout_seconds: float = 15, stall_timeout_seconds: float = 1) -> dict[str, Any]:
        """Run one motor until a sensor meets a condition; if it already does, nothing moves. Only reason sensor_reached is ok. Returns a dict with ok, reason, note, power_cap, collided, collision, elapsed_seconds, sensor, brake, port, power, travelled_ticks. Raises MotionError if it is not ok. port: A, B, C. sensor_type: touch, light, sound, ultrasonic, color, temperature, ambient_light. condition: pressed, released, lt, lte, gt, gte, eq."""
    def motor_until(self, port: str, power: float, sensor_port: float, condition: str, sensor_type: str = "touch", threshold: float | None = None, max_ticks: float = 3600, timeout_seconds: float = 20, regulated: bool = True, brake: bool = True, stall_timeout_seconds: float = 1) -> dict[str, Any]:
        """Run one motor until a sensor meets a condition; if it already does, nothing moves. Only reason sensor_reached is ok. Returns a dict with ok, reason, note, power_cap, collided, collision, elapsed_seconds, sensor, brake, port, power, travelled_ticks. Raises MotionError if it is not ok. port: A, B, C. condition: pressed, released, lt, lte, gt, gte, eq. sensor_type: touch, light, sound, ultrasonic, color, temperature, ambient_light."""
    def cycle_motor_on_touch(self, port: str, touch_port: float, forward_power: float = 20, cycles: float = 5, max_ticks_per_phase: float = 3600, timeout_seconds_per_phase: float = 20, beep_frequency_hz: float = 440, beep_duration_ms: float = 500, stall_timeout_seconds: float = 1) -> dict[str, Any]:
        """Run a motor forward until a touch sensor is pressed and back until it is released, several times, then beep. Returns a dict with ok, reason, note, power_cap, collided, collision, completed_cycles, phases, beeped, beep_frequency_hz, beep_duration_ms. Raises MotionError if it is not ok. port: A, B, C."""
    def drive_distance(self, distance_cm: float, power: float = 40, brake: bool = True, timeout_seconds: float | None = None) -> dict[str, Any]:
        """Drive straight by the robot profile's wheels. Negative goes backwards. Returns a dict with ok, reason, note, power_cap, collided, collision, travelled_cm, pose. Raises MotionError if it is not ok."""
    def turn_in_place(self, degrees: float, power: float = 40, brake: bool = True, timeout_seconds: float | None = None) -> dict[str, Any]:
        """Turn the robot on the spot. Positive is left (anticlockwise), negative is right. Returns a dict with ok, reason, note, power_cap, collided, collision, turned_degrees, pose. Raises MotionError if it is not ok."""
    def drive_arc(self, radius_cm: float, degrees: float, power: float = 40, brake: bool = True, timeout_seconds: float | None = None) -> dict[str, Any]:
        """Drive forward along a circle, measured at the middle of the axle. Positive degrees turn left. Returns a dict with ok, reason, note, power_cap, collided, collision, travelled_cm, turned_degrees, pose. Raises MotionError if it is not ok."""
    def drive_to(self, x_cm: float, y_cm: float, heading_degrees: float | None = None, power: float = 40, brake: bool = True, timeout_seconds: float | None = None) -> dict[str, Any]:
        """Turn towards a point in the frame of robot_pose and drive there. It avoids no obstacle. Returns a dict with ok, reason, note, power_cap, collided, collision, pose. Raises MotionError if it is not ok."""
    def robot_pose(self, reset: bool = False) -> dict[str, Any]:
        """Where the wheel encoders put the robot: x ahead and y to the left of where it stood at the last reset, heading anticlockwise. If the brick has lost its counters, it starts from 0 again and note says so. Slipping wheels are not seen. Returns a dict with x_cm, y_cm, heading_degrees, origin_age_seconds, note."""
    def get_robot_profile(self) -> dict[str, Any]:
        """Read this brick's drive ports, wheel sizes, sensors, and joints with their positions. saved is false while the wheels are the defaults. Returns a dict with left_port, right_port, left_reversed, right_reversed, wheel_diameter_mm, track_width_mm, gear_ratio, saved, joints, sensor_mounts, sensors."""
    def set_robot_profile(self, left_port: str | None = None, right_port: str | None = None, left_reversed: bool | None = None, right_reversed: bool | None = None, wheel_diameter_mm: float | None = None, track_width_mm: float | None = None, gear_ratio: float | None = None, sensor_mounts: str | None = None, sensors: str | None = None) -> dict[str, Any]:
        """Save how this brick's robot is built. What is left out keeps its value. New geometry resets the pose. Returns a dict with ok, left_port, right_port, left_reversed, right_reversed, wheel_diameter_mm, track_width_mm, gear_ratio, saved, joints, sensor_mounts, sensors. left_port: A, B, C. right_port: A, B, C."""
    def set_joint(self, name: str, port: str | None = None, gear_ratio: float | None = None, reversed: bool | None = None, min_degrees: float | None = None, max_degrees: float | None = None, backlash_degrees: float | None = None, home: str | None = None, home_direction: str | None = None, home_degrees: float | None = None, home_touch_port: float | None = None, load_newton_cm: float | None = None, drop_limits: bool = False, remove: bool = False) -> dict[str, Any]:
        """Save a mechanism, such as an arm, under a name. Degrees are the joint's own. What is left out keeps its value. Once it has a soft limit, no call passes that, and only the person can widen it or change the rest. Returns a dict with ok, joints. port: A, B, C. home: here, end_stop, touch. home_direction: min, max."""
    def move_joint(self, name: str, degrees: float, power: float = 30, brake: bool = True, timeout_seconds: float | None = None, stall_timeout_seconds: float = 1) -> dict[str, Any]:
        """Move a joint of set_joint to a position in its own degrees, and wait until it has settled. Returns a dict with ok, reason, note, power_cap, collided, collision, name, position_degrees. Raises MotionError if it is not ok."""
    def home_joint(self, name: str, power: float = 15) -> dict[str, Any]:
        """Find a joint's place by moving it gently to its end stop or touch sensor. A power cycle or a brick program loses it. Returns a dict with ok, reason, note, power_cap, collided, collision, name, position_degrees. Raises MotionError if it is not ok."""
    def read_sensor(self, port: float, sensor_type: str) -> dict[str, Any]:
        """Read a sensor and remember its type. touch: boolean. light, ambient_light (its lamp off), sound: 0-1023, and percent. ultrasonic: cm, 255 is no echo. color: {value, name}, 1 BLACK, 2 BLUE, 3 GREEN, 4 YELLOW, 5 RED, 6 WHITE. temperature: degC. Returns a dict with port, sensor_type, value, units, percent, obstacle, note. sensor_type: touch, light, sound, ultrasonic, color, temperature, ambient_light."""
    def configure_sensor(self, port: float, sensor_type: str) -> dict[str, Any]:
        """Read a sensor and remember its type. touch: boolean. light, ambient_light (its lamp off), sound: 0-1023, and percent. ultrasonic: cm, 255 is no echo. color: {value, name}, 1 BLACK, 2 BLUE, 3 GREEN, 4 YELLOW, 5 RED, 6 WHITE. temperature: degC. Returns a dict with port, sensor_type, value, units, percent, obstacle, note. sensor_type: touch, light, sound, ultrasonic, color, temperature, ambient_light."""
    def read_sensor_raw(self, port: float, sensor_type: str | None = None) -> dict[str, Any]:
        """Read the firmware's own values for a port. Without sensor_type the port is left as it is. Returns a dict with port, configured_type, valid, calibrated, firmware_type, firmware_mode, raw_value, normalized_value, scaled_value, calibrated_value. sensor_type: touch, light, sound, ultrasonic, color, temperature, ambient_light."""
    def zero_sensor_reference(self, port: float, sensor_type: str) -> dict[str, Any]:
        """Take the present reading as zero for read_sensor_relative. For color it is intensity, with the lamp off. Returns a dict with ok, port, sensor_type, zero_value, units. sensor_type: light, ambient_light, color, ultrasonic."""
    def read_sensor_relative(self, port: float, sensor_type: str) -> dict[str, Any]:
        """Read how far a sensor is from the zero that zero_sensor_reference took. Returns a dict with port, sensor_type, value, units, absolute_value, zero_value. sensor_type: light, ambient_light, color, ultrasonic."""
    def wait_sensor(self, port: float, sensor_type: str, condition: str, threshold: float | None = None, debounce_ms: float = 0, timeout_seconds: float = 20) -> dict[str, Any]:
        """Wait until a sensor meets a condition (reason sensor_reached) or the time is up. It stops no motor. Returns a dict with ok, reason, sensor, elapsed_seconds. Raises MotionError if it is not ok. sensor_type: touch, light, sound, ultrasonic, color, temperature, ambient_light. condition: pressed, released, lt, lte, gt, gte, eq."""
    def sensor_stream(self, port: float, sensor_type: str, sample_interval_ms: float = 100, duration_seconds: float = 5, max_samples: float = 100) -> dict[str, Any]:
        """Sample one sensor for a while. truncated means that max_samples ended it. For long spans use log_start. Returns a dict with ok, port, sensor_type, samples, truncated. sensor_type: touch, light, sound, ultrasonic, color, temperature, ambient_light."""
    def i2c_transaction(self, port: float, write_bytes: Sequence[float], read_length: float, timeout_seconds: float = 1) -> dict[str, Any]:
        """Write bytes to a digital sensor and read its answer. A port that is not set up for I2C is switched to it, with 9 V. Returns a dict with port, read_bytes."""
    def nxt_info(self) -> dict[str, Any]:
        """Read the brick's name, address, battery, free flash and versions, and what stops it if the computer dies. A safe first call. Returns a dict with name, bluetooth_address, free_flash_bytes, battery_mv, protocol_version, firmware_version, protection."""
    def query_all_state(self, format: str = "text") -> Any:
        """Read the brick, all motors and all sensors. Ports of unknown type stay untouched, and show raw. Returns the text, or else a dict with brick, motors, sensors. format: text, json."""
    def state(self, format: str = "text") -> Any:
        """Read the brick, all motors and all sensors. Ports of unknown type stay untouched, and show raw. Returns the text, or else a dict with brick, motors, sensors. format: text, json."""
    def play_tone(self, frequency_hz: float = 440, duration_ms: float = 500) -> dict[str, Any]:
        """Start a tone and return at once. It replaces a tone that is playing. Returns a dict with ok, frequency_hz, duration_ms."""
    def play_sound_file(self, name: str, loop: bool = False) -> dict[str, Any]:
        """Start a .rso file that is on the brick. A loop plays until stop_sound. Returns a dict with ok, name, loop."""
    def stop_sound(self) -> dict[str, Any]:
        """Stop the tone or sound file that is playing. Returns a dict with ok, state."""
    def start_program(self, name: str) -> dict[str, Any]:
        """Start a .rxe program that is on the brick. It drives the motors by itself and outlives this client, so it is refused under a power cap. It clears motor positions. state is running, or finished for a very short program. Returns a dict with ok, program, state, reason, note. Raises MotionError if it is not ok."""
    def stop_program(self) -> dict[str, Any]:
        """End the program that runs on the brick, if any. Its motors coast, and their positions are cleared. Returns a dict with ok, state."""
    def current_program(self) -> dict[str, Any]:
        """Read which program runs on the brick. program is null if none does. Returns a dict with running, program."""
    def mailbox_send(self, inbox: float, data: str) -> dict[str, Any]:
        """Send text to the program on the brick, which reads inboxes 0 to 9. Each keeps its last five messages. Returns a dict with ok, inbox, bytes."""
    def mailbox_receive(self, inbox: float, remove: bool = True) -> dict[str, Any]:
        """Take the oldest message of an inbox. The brick's program answers in 10 to 19. data is null if it is empty. Returns a dict with inbox, removed, data, data_base64."""
    def set_brick_name(self, name: str) -> dict[str, Any]:
        """Rename the brick. After a restart the firmware keeps only the first 8 characters. Returns a dict with ok, name."""
    def keep_alive(self) -> dict[str, Any]:
        """Restart the brick's sleep timer and read its length. A brick in use is kept awake anyway. Returns a dict with ok, sleep_timeout_ms."""
    def nxt_screenshot(self, include_rows: bool = True) -> dict[str, Any]:
        """Get the brick's 100 x 64 screen as an image. Returns a dict with width, height, rows."""
    def nxt_display_text(self, text: str) -> dict[str, Any]:
        """Show up to 8 lines of 16 ASCII characters on the brick; longer lines wrap. Its buttons leave the menus alone meanwhile. Empty text gives both back, as does this client's exit. Returns a dict with ok, lines."""
    def nxt_buttons(self) -> dict[str, Any]:
        """Read which buttons are down. presses counts up to 255 and wraps; compare two calls to catch a short press. Returns a dict with exit, right, left, enter."""
    def list_files(self, pattern: str = "*.*") -> dict[str, Any]:
        """List the files on the brick. Returns a dict with files."""
    def read_file(self, name: str, max_bytes: float = 65536, encoding: str = "utf8") -> dict[str, Any]:
        """Read a file from the brick. size_bytes is its whole size; truncated means that max_bytes cut it. Returns a dict with name, size_bytes, content, encoding, truncated. encoding: utf8, base64."""
    def write_file(self, name: str, content: str, overwrite: bool = False, encoding: str = "utf8") -> dict[str, Any]:
        """Write a .txt, .csv, .dat or .rso file of at most 65536 bytes, and read it back to check. If an overwrite fails, the old file is put back. Returns a dict with ok, name, size_bytes. encoding: utf8, base64."""
    def delete_file(self, name: str) -> dict[str, Any]:
        """Delete one file from the brick, for good. Returns a dict with ok, name."""
    def move_forward(self, duration_s: float | None = None, speed_pct: float | None = None) -> dict[str, Any]:
        """Drive the EV3 forward for a time, and give the measured travel. Returns a dict with ok, reason, speed_pct, clamped, power_cap, program, collided, collision, action, duration_s, left_degrees, right_degrees, travelled_cm, turned_degrees, pose, dry_run, note. Raises MotionError if it is not ok."""
    def move_backward(self, duration_s: float | None = None, speed_pct: float | None = None) -> dict[str, Any]:
        """Drive the EV3 backward for a time, and give the measured travel. Returns a dict with ok, reason, speed_pct, clamped, power_cap, program, collided, collision, action, duration_s, left_degrees, right_degrees, travelled_cm, turned_degrees, pose, dry_run, note. Raises MotionError if it is not ok."""
    def turn_left(self, duration_s: float | None = None, speed_pct: float | None = None) -> dict[str, Any]:
        """Turn the EV3 left on the spot for a time. For an angle, use ev3_turn. Returns a dict with ok, reason, speed_pct, clamped, power_cap, program, collided, collision, action, duration_s, left_degrees, right_degrees, travelled_cm, turned_degrees, pose, dry_run, note. Raises MotionError if it is not ok."""
    def turn_right(self, duration_s: float | None = None, speed_pct: float | None = None) -> dict[str, Any]:
        """Turn the EV3 right on the spot for a time. For an angle, use ev3_turn. Returns a dict with ok, reason, speed_pct, clamped, power_cap, program, collided, collision, action, duration_s, left_degrees, right_degrees, travelled_cm, turned_degrees, pose, dry_run, note. Raises MotionError if it is not ok."""
    def ev3_drive_distance(self, distance_cm: float, speed_pct: float | None = None, power: float | None = None, timeout_seconds: float | None = None) -> dict[str, Any]:
        """Drive the EV3 straight. Negative goes backwards. Returns a dict with ok, reason, speed_pct, clamped, power_cap, program, collided, collision, left_degrees, right_degrees, travelled_cm, turned_degrees, pose, dry_run, note. Raises MotionError if it is not ok."""
    def ev3_turn(self, degrees: float, speed_pct: float | None = None, power: float | None = None, timeout_seconds: float | None = None) -> dict[str, Any]:
        """Turn the EV3 on the spot. Positive is left (anticlockwise), negative is right. Returns a dict with ok, reason, speed_pct, clamped, power_cap, program, collided, collision, left_degrees, right_degrees, travelled_cm, turned_degrees, pose, dry_run, note. Raises MotionError if it is not ok."""
    def ev3_move_motor(self, port: str, degrees: float | None = None, duration_s: float | None = None, speed_pct: float | None = None) -> dict[str, Any]:
        """Turn one motor of the EV3, either by degrees or for duration_s, and then brake. Returns a dict with ok, reason, speed_pct, clamped, power_cap, program, collided, collision, port, travelled_degrees, position_degrees, dry_run, note. Raises MotionError if it is not ok. port: A, B, C, D."""
    def ev3_run_motors(self, ports: Sequence[str], powers: Sequence[float], regulated: bool = True, stall_timeout_seconds: float = 1) -> dict[str, Any]:
        """EV3: Start motors together. It returns at once, and runs until stopped, stalled or stops_after_seconds. Returns a dict with ok, reason, note, power_cap, collided, collision, stops_after_seconds, motors, regulated, dry_run. ports: A, B, C, D."""
    def ev3_drive_sync(self, left_port: str, right_port: str, power: float, turn_ratio: float = 0, stall_timeout_seconds: float = 1) -> dict[str, Any]:
        """EV3: Drive two wheels in step, straight or in a curve. It returns at once, and runs until stopped, stalled or stops_after_seconds. Returns a dict with ok, reason, note, power_cap, collided, collision, stops_after_seconds, left_port, right_port, power, turn_ratio, regulated, dry_run. left_port: A, B, C, D. right_port: A, B, C, D."""
    def ev3_stop_motors(self, ports: Sequence[str], brake: bool = False) -> dict[str, Any]:
        """EV3: Stop motors, whoever drives them. at_rest is false while one still coasts. Returns a dict with ok, brake, at_rest, reason, note, ports, dry_run. ports: A, B, C, D."""
    def ev3_zero_motor_position(self, port: str) -> dict[str, Any]:
        """EV3: Make the present position 0 for absolute moves. A power cycle or a brick program loses it. Returns a dict with ok, port, position_degrees, dry_run, note. port: A, B, C, D."""
    def ev3_move_motors_relative(self, ports: Sequence[str], powers: Sequence[float], degrees: Sequence[float], brake: bool = True, timeout_seconds: float | None = None, stall_timeout_seconds: float = 1, together: bool = False) -> dict[str, Any]:
        """EV3: Turn each motor by its degrees, and wait until all have settled. Returns a dict with ok, reason, note, power_cap, collided, collision, motors, brake, dry_run. Raises MotionError if it is not ok. ports: A, B, C, D."""
    def ev3_move_motors_absolute(self, ports: Sequence[str], powers: Sequence[float], target_degrees: Sequence[float], brake: bool = True, timeout_seconds: float | None = None, stall_timeout_seconds: float = 1, together: bool = False) -> dict[str, Any]:
        """EV3: Turn each motor to its position, and wait until all have settled. Returns a dict with ok, reason, note, power_cap, collided, collision, motors, brake, dry_run. Raises MotionError if it is not ok. ports: A, B, C, D."""
    def ev3_run_motors_until_sensor(self, ports: Sequence[str], powers: Sequence[float], sensor_port: float, sensor_type: str, condition: str, threshold: float | None = None, regulated: bool = True, max_ticks: float = 3600, brake: bool = True, timeout_seconds: float = 20, stall_timeout_seconds: float = 1) -> dict[str, Any]:
        """EV3: Run motors until a sensor meets a condition, such as ultrasonic lte 20 (cm). Only reason sensor_reached is ok. Returns a dict with ok, reason, note, power_cap, collided, collision, elapsed_seconds, sensor, brake, motors, dry_run. Raises MotionError if it is not ok. ports: A, B, C, D. sensor_type: touch, light, ambient_light, color, ultrasonic, gyro, infrared, sound. condition: pressed, released, lt, lte, gt, gte, eq."""
    def ev3_drive_arc(self, radius_cm: float, degrees: float, power: float = 40, brake: bool = True, timeout_seconds: float | None = None) -> dict[str, Any]:
        """EV3: Drive forward along a circle, measured at the middle of the axle. Positive degrees turn left. Returns a dict with ok, reason, note, power_cap, collided, collision, travelled_cm, turned_degrees, pose, dry_run. Raises MotionError if it is not ok."""
    def ev3_drive_to(self, x_cm: float, y_cm: float, heading_degrees: float | None = None, power: float = 40, brake: bool = True, timeout_seconds: float | None = None) -> dict[str, Any]:
        """EV3: Turn towards a point in the frame of ev3_robot_pose and drive there. It avoids no obstacle. Returns a dict with ok, reason, note, power_cap, collided, collision, pose, dry_run. Raises MotionError if it is not ok."""
    def ev3_robot_pose(self, reset: bool = False) -> dict[str, Any]:
        """EV3: Where the wheel encoders put the robot: x ahead and y to the left of where it stood at the last reset, heading anticlockwise. If the brick has lost its counters, it starts from 0 again and note says so. Slipping wheels are not seen. Returns a dict with x_cm, y_cm, heading_degrees, origin_age_seconds, note, dry_run."""
    def ev3_get_robot_profile(self) -> dict[str, Any]:
        """EV3: Read this brick's drive ports, wheel sizes, sensors, and joints with their positions. saved is false while the wheels are the defaults. Returns a dict with left_port, right_port, left_reversed, right_reversed, wheel_diameter_mm, track_width_mm, gear_ratio, saved, joints, sensor_mounts, dry_run, note."""
    def ev3_set_robot_profile(self, left_port: str | None = None, right_port: str | None = None, left_reversed: bool | None = None, right_reversed: bool | None = None, wheel_diameter_mm: float | None = None, track_width_mm: float | None = None, gear_ratio: float | None = None, sensor_mounts: str | None = None) -> dict[str, Any]:
        """EV3: Save how this brick's robot is built. What is left out keeps its value. New geometry resets the pose. Returns a dict with ok, left_port, right_port, left_reversed, right_reversed, wheel_diameter_mm, track_width_mm, gear_ratio, saved, joints, sensor_mounts, dry_run, note. left_port: A, B, C, D. right_port: A, B, C, D."""
    def ev3_set_joint(self, name: str, port: str | None = None, gear_ratio: float | None = None, reversed: bool | None = None, min_degrees: float | None = None, max_degrees: float | None = None, backlash_degrees: float | None = None, home: str | None = None, home_direction: str | None = None, home_degrees: float | None = None, home_touch_port: float | None = None, load_newton_cm: float | None = None, drop_limits: bool = False, remove: bool = False) -> dict[str, Any]:
        """EV3: Save a mechanism, such as an arm, under a name. Degrees are the joint's own. What is left out keeps its value. Once it has a soft limit, no call passes that, and only the person can widen it or change the rest. Returns a dict with ok, joints, dry_run, note. port: A, B, C, D. home: here, end_stop, touch. home_direction: min, max."""
    def ev3_move_joint(self, name: str, degrees: float, power: float = 30, brake: bool = True, timeout_seconds: float | None = None, stall_timeout_seconds: float = 1) -> dict[str, Any]:
        """EV3: Move a joint of ev3_set_joint to a position in its own degrees, and wait until it has settled. Returns a dict with ok, reason, note, power_cap, collided, collision, name, position_degrees, dry_run. Raises MotionError if it is not ok."""
    def ev3_home_joint(self, name: str, power: float = 15) -> dict[str, Any]:
        """EV3: Find a joint's place by moving it gently to its end stop or touch sensor. A power cycle or a brick program loses it. Returns a dict with ok, reason, note, power_cap, collided, collision, name, position_degrees, dry_run. Raises MotionError if it is not ok."""
    def beep(self, frequency_hz: float = 440, duration_ms: float = 200, file: str | None = None) -> dict[str, Any]:
        """Beep on the EV3's speaker. Returns a dict with ok, action, frequency_hz, duration_ms, file, program, dry_run, note."""
    def list_connected_devices(self) -> dict[str, Any]:
        """List the motors and sensors that are plugged into the EV3 now. Returns a dict with ok, motors, sensors, dry_run, note."""
    def robot_status(self) -> dict[str, Any]:
        """Whether this is a dry run, the state of the connection, the drive ports and limits, whether the EV3 is busy, the last error, any hindrance for which it would refuse a move, and what stops it, or a connected NXT, if the computer dies. It opens no connection. Returns a dict with ok, connected, ssh_state, host, left_motor, right_motor, max_speed_pct, max_duration_s, busy, stop_latched, last_error, protection, nxt_protection, battery_volts, firmware, program_running, hindrance, dry_run, note."""
    def ev3_read_sensor(self, port: float, mode: str | None = None, sensor_type: str | None = None, address: str | None = None) -> dict[str, Any]:
        """Read the sensor on a port of the EV3. The brick knows its kind. Returns a dict with port, address, driver, mode, value, values, units, color, modes, obstacle, dry_run, note. sensor_type: touch, light, ambient_light, color, ultrasonic, gyro, infrared, sound."""
    def ev3_set_leds(self, color: str, side: str = "both") -> dict[str, Any]:
        """Set the colour of the lights around the EV3's buttons. Returns a dict with ok, color, side, program, dry_run, note. color: off, green, red, amber, orange, yellow. side: left, right, both."""
    def ev3_speak(self, text: str) -> dict[str, Any]:
        """Say a text on the EV3's speaker, and wait until it is said. Only on ev3dev. Returns a dict with ok, text, program, dry_run, note."""
    def ev3_battery(self) -> dict[str, Any]:
        """Read the voltage and current of the EV3's battery. Returns a dict with volts, amps, dry_run, note."""
    def ev3_read_buttons(self) -> dict[str, Any]:
        """Read which of the EV3's buttons are held. A press while it drives is the person's STOP. Not on ev3dev. Returns a dict with pressed, dry_run, note."""
    def ev3_show_text(self, text: str) -> dict[str, Any]:
        """Replace what the EV3's screen shows with up to 11 lines of 22 characters. Not on ev3dev. Returns a dict with ok, lines, dry_run, note."""
    def ev3_read_file(self, name: str = "", max_bytes: float = 65536, encoding: str = "utf-8") -> dict[str, Any]:
        """Read a file of the EV3, or list a folder. Without a name, list its projects. Not on ev3dev. Returns a dict with name, files, size_bytes, content, truncated, dry_run, note. encoding: utf-8, base64."""
    def ev3_write_file(self, name: str, content: str, overwrite: bool = False, encoding: str = "utf-8") -> dict[str, Any]:
        """Write a text, data, sound or picture file on the EV3, and read it back to check. Not on ev3dev. Returns a dict with ok, name, size_bytes, dry_run, note. encoding: utf-8, base64."""
    def ev3_delete_file(self, name: str) -> dict[str, Any]:
        """Delete a file or an empty folder of the EV3, for good. Not on ev3dev. Returns a dict with ok, name, dry_run, note."""
    def ev3_start_program(self, name: str) -> dict[str, Any]:
        """Start a .rbf program that is on the EV3. It drives the motors by itself and outlives this client, so it is refused under a limit. stop ends it. Not on ev3dev. Returns a dict with ok, program, state, reason, dry_run, note. Raises MotionError if it is not ok."""
    def display_message(self, message: str) -> Any:
        """Scroll text once across the micro:bit's LEDs, at about a second a character. It shows up to 200 ASCII characters. Returns the text, or else a dict with message, note."""
    def display_image(self, image: str) -> Any:
        """Show an image on the micro:bit's 5x5 LEDs, until something else is shown. Returns the text, or else a dict with image."""
    def get_temperature(self) -> dict[str, Any]:
        """Read the temperature of the micro:bit's processor, which can be a few degrees above the room's. Returns a dict with temperature_celsius, timestamp."""
    def wait_for_button_press(self, button: str | None = None, timeout: float = 10) -> dict[str, Any]:
        """Wait until a button of the micro:bit is pressed. Earlier presses do not count. Other tools work meanwhile. Returns a dict with button_pressed, timeout, timestamp, waited_for, timeout_duration. button: a, b, any."""
    def play_music(self, notes: Sequence[str]) -> Any:
        """Play notes on the micro:bit's pin 0, and on a V2's speaker. The person's STOP ends and blocks it. Returns the text, or else a dict with seconds, note."""
    def microbit_stop(self, pin: float | None = None) -> dict[str, Any]:
        """Switch off the micro:bit's pins and end its tune, whoever started them. Returns a dict with ok."""
    def microbit_write_pin(self, pin: float, power: float, duration_seconds: float | None = None) -> dict[str, Any]:
        """Switch a pin on, which may start a motor. With a duration, the call waits until the pin is off again. Without, the pin stays on until it is switched off, this client leaves, or the person's time limit ends. Returns a dict with ok, reason, note, pin, power, power_cap, off_after_seconds, elapsed_seconds. Raises MotionError if it is not ok."""
    def microbit_read_pin(self, pin: float, mode: str = "digital") -> dict[str, Any]:
        """Make a pin an input and read it: 0 or 1, or on pins 0 to 2 an analog level from 0 to 1023. Returns a dict with pin, mode, value, timestamp. mode: digital, analog."""
    def microbit_read_accelerometer(self) -> dict[str, Any]:
        """Read the acceleration in milli-g. Lying face up, z is about -1000. Returns a dict with x, y, z, timestamp."""
    def microbit_read_light(self) -> dict[str, Any]:
        """Read the light that falls on the LEDs, from 0 to 255. Returns a dict with light_level, timestamp."""
    def microbit_read_compass(self) -> dict[str, Any]:
        """Read the magnetic field, and the heading clockwise from north, which is null until it is calibrated. Returns a dict with heading_degrees, field_microtesla, timestamp, note."""
    def microbit_calibrate_compass(self) -> dict[str, Any]:
        """Tell the person first: they tilt the board until all its LEDs are lit. The pins go off, and it takes no commands until then. Returns a dict with ok."""
    def microbit_read_buttons(self) -> dict[str, Any]:
        """Read which buttons are held down just now. Returns a dict with a, b, timestamp."""
    def microbit_read_display(self) -> dict[str, Any]:
        """Read what the LEDs show just now, in the form that display_image takes. Returns a dict with image, timestamp."""
    def microbit_status(self) -> dict[str, Any]:
        """Give the micro:bit's port, model and program, and the pins that are on. Returns a dict with port, program, model, pins_on, note."""
    def microbit_simulate(self, press: str | None = None, temperature_celsius: float | None = None, light_level: float | None = None, heading_degrees: float | None = None, x: float | None = None, y: float | None = None, z: float | None = None, pin: float | None = None, pin_level: float | None = None) -> dict[str, Any]:
        """Press a button of the simulated micro:bit, or set what its sensors feel. Returns a dict with ok. press: a, b."""
    def nt_connect(self, server_ip: str = "127.0.0.1", server_port: float = 5810, team_number: float | None = None, identity: str = "nt-mcp", timeout_seconds: float = 5) -> dict[str, Any]:
        """Connect to a simulator or robot, by team_number or by server_ip. It keeps trying, and reconnects, until nt_disconnect, which must also come before another target. Returns a dict with connected, status, target, connections, elapsed_seconds, hint, error."""
    def nt_disconnect(self) -> dict[str, Any]:
        """Close this client's link, subscriptions and recordings. Topics that only it published go away. Returns a dict with connected, status, error."""
    def nt_connection_info(self) -> dict[str, Any]:
        """Read the state of the link, and whether the robot is enabled or attached to a field. Returns a dict with connected, connections, target, version, robot, error."""
    def nt_get(self, topic: str) -> dict[str, Any]:
        """Read one topic, or null if it has no value. Structs and protobuf are decoded. NaN, infinities and integers past 2^53 come as text. Returns a dict with connected, value, truncated, omitted, note, error."""
    def nt_get_multiple(self, topics: Sequence[str]) -> dict[str, Any]:
        """Read several topics. Unknown ones are null. Values too long for the result are named in omitted. Returns a dict with connected, values, truncated, omitted, note, error."""
    def nt_get_info(self, topic: str) -> dict[str, Any]:
        """Read a topic's type and its properties, which are JSON text. Null if there is no such topic. Returns a dict with connected, info, truncated, error."""
    def nt_set(self, topic: str, value: Any, strict_type_check: bool = False, type: str | None = None) -> dict[str, Any]:
        """Write a value in the topic's own type, and confirm it over a second connection. previous is the value that it replaced. A new number is a double, and a new topic lasts until nt_disconnect. Robot code may act on it. Refused while a field is attached. Returns a dict with connected, ok, warning, confirmed, previous, created, reason, error. Raises MotionError if it is not ok. type: double, int, float, boolean, string, double[], int[], float[], boolean[], string[]."""
    def nt_set_multiple(self, updates: Mapping[str, Any], strict_type_check: bool = False) -> dict[str, Any]:
        """As nt_set, for several topics. Each succeeds or fails by itself. Returns a dict with connected, results, warnings, confirmed, previous, created, error."""
    def nt_list_topics(self, prefix: str | None = None, regex: str | None = None, wildcard: str | None = None) -> dict[str, Any]:
        """List the names that pass all of the given filters. A prefix that starts with $ lists meta topics. Returns a dict with connected, topics, truncated, total_topics, error."""
    def nt_start_subscription(self, prefixes: Sequence[str] | None = None, topics: Sequence[str] | None = None, regex: str | None = None, wildcard: str | None = None, subscription_id: str | None = None, buffer_size: float = 1000) -> dict[str, Any]:
        """Buffer every change in the background, for nt_poll_subscription. A full buffer drops its oldest row. Returns a dict with connected, subscription_id, started, error."""
    def nt_poll_subscription(self, subscription_id: str, clear: bool = True) -> dict[str, Any]:
        """Read buffered rows, oldest first. dropped counts those lost to a full buffer, and remaining those that wait for the next poll. Returns a dict with connected, samples, rows, dropped, remaining, note, truncated, error."""
    def nt_stop_subscription(self, subscription_id: str) -> dict[str, Any]:
        """End a subscription and discard its buffer. Returns a dict with connected, stopped, error."""
    def nt_wait_for(self, topic: str, field: str | None = None, condition: str = "eq", value: Any | None = None, tolerance: float = 0, timeout_seconds: float = 10) -> dict[str, Any]:
        """Wait until a topic meets a condition. It sees every change, so a value that lasts one loop counts. A timeout gives met: false and the last value. Returns a dict with connected, met, value, time, elapsed_seconds, note, error. condition: eq, ne, gt, gte, lt, lte, changed."""
    def log_start(self, channels: Sequence[str], interval_ms: float = 100, duration_seconds: float = 10) -> dict[str, Any]:
        """Record channels of any device to disk, on one clock, while other calls go on. Returns a dict with ok, job_id, channels, state, simulated_channels."""
    def log_status(self, job_id: str) -> dict[str, Any]:
        """Read a log's state and sample count, and once it has finished, the path of its CSV file. Returns a dict with job_id, state, sample_count, error, note, file, simulated_channels."""
    def log_stop(self, job_id: str) -> dict[str, Any]:
        """End a log early and keep what it has. Returns a dict with job_id, state, sample_count, error, note, file, simulated_channels."""
    def log_export(self, job_id: str, format: str = "csv", offset: float = 0) -> dict[str, Any]:
        """Get a running or finished log as CSV. Touch is 0 or 1, and a colour is its number. Prefer log_summary. Returns a dict with job_id, format, content, sample_count, next_offset, simulated_channels. format: csv."""
    def log_summary(self, job_id: str, channels: Sequence[str] | None = None, from_ms: float | None = None, to_ms: float | None = None, tolerance: float | None = None) -> dict[str, Any]:
        """Each channel's extremes with their times, its mean weighted by time, and settled_ms: from when it stayed near its last value, or null if it was still changing. Returns a dict with job_id, state, sample_count, error, from_ms, to_ms, channels, simulated_channels."""
