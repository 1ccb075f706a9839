// Checking and rehearsing, which share one hub because neither leaves anything behind.
import { decode } from 'fast-png';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { BUILT_INS, VALUE_METHODS } from '#shared/behaviors/language';
import { METHODS } from '#shared/behaviors/methods';
import { signatureOf } from '#shared/behaviors/reference';
import { API_RESOURCE_URI } from '#shared/behaviors/tools';
import { expectNear } from '../driver/expectations.suite';
import { createRandom } from '../support/random';
import { Sandbox, type Host } from '../support/sandbox';
import { POSITIONAL_TOUCH_CYCLE, script } from '../support/scripts';

// No brick is there, so whatever works has touched none.
const sandbox = new Sandbox({ NXT_CONNECTION: 'usb:000000000000' });
let host: Host;
beforeAll(async () => void (host = await sandbox.stdio()));
afterAll(() => sandbox.close());

const problemsOf = (source: string) =>
  host.call('validate_behavior', { source }).then(
    () => [],
    (error) => error.message.split('\n').slice(1),
  );
const rehearse = (...lines: string[]) => host.call('rehearse_behavior', { source: script(...lines), world: 'open' });

describe('validation', () => {
  test('a valid script is described, and reads the same as Notepad saves it', async () => {
    const source = `# Grüße\nSPEED = 20\n${POSITIONAL_TOUCH_CYCLE}`;
    const clean = await host.call('validate_behavior', { source });
    expect(clean).toEqual({
      valid: true,
      entry_point: 'run(robot)',
      source_bytes: Buffer.byteLength(source),
      robot_methods: ['configure_sensor', 'motor_until', 'play_tone'],
    });
    expect(await host.call('validate_behavior', { source: `\uFEFF${source.replaceAll('\n', '\r\n')}` })).toEqual(clean);
  });

  test('every problem comes at once, with its line and column', async () => {
    const source = `import os\n${script(
      'x = "é😀"; robot.moter_to("A", 90)',
      'robot.run_motor("D", powr=20)',
      'robot.motor_for_ticks("A", -101, ticks=2000000)',
      'robot.sleep(31, 2)',
      'robot.motors_until(("B", "B"), [40, 40], 4)',
      'robot.read_sensor(1, "touch").value',
      'sleep(open)',
      'break',
    )}`;
    expect(await problemsOf(source)).toEqual([
      expect.stringMatching(/^line 1, column 1: import is not allowed/),
      'line 3, column 22: robot has no method moter_to. Did you mean motor_to?',
      'line 4, column 21: port must be one of A, B, C, but is "D".',
      'line 4, column 26: run_motor() has no argument powr. Did you mean power?',
      'line 5, column 32: power must be a number from -100 to 100, but is -101.',
      'line 5, column 44: ticks must be a number from -1000000 to 1000000, but is 2000000.',
      'line 6, column 17: seconds must be a number from 0 to 30, but is 31.',
      'line 6, column 21: sleep() got 2 arguments, and takes at most 1 (seconds).',
      'line 7, column 11: motors_until() is missing condition.',
      'line 7, column 24: ports must name each port once, but is ["B","B"].',
      'line 8, column 35: A result is a dict. Write ["value"] in place of .value.',
      'line 9, column 5: sleep is not defined. Did you mean robot.sleep?',
      expect.stringMatching(/^line 9, column 11: open is not defined, or not available/),
      "line 10, column 5: SyntaxError: 'break' outside loop",
    ]);
  });

  test.each([
    ['x = "é" +', /^line 2, column 14: SyntaxError/],
    ['from math import pi', /import is not allowed/],
    ['class A: pass', /class is not allowed/],
    ['try: pass\n    finally: pass', /try is not allowed/],
    ['raise robot', /raise is not allowed/],
    ['with robot: pass', /with is not allowed/],
    ['f = lambda: 1', /lambda is not allowed/],
    ['yield 1', /yield is not allowed/],
    ['async def f(): pass', /async and await/],
    ['del robot', /del is not allowed/],
    ['global x', /global is not allowed/],
    ['robot._call', /_call is private/],
    ['().__class__', /__class__ is private/],
    ['(x for x in []).gi_frame', /gi_frame is not available/],
    ['__import__("js")', /two underscores/],
    ['getattr(robot, "x")', /getattr is not defined/],
    ['robot.stop_sound', /does nothing/],
    ['return math.sqrt(2)', /math is not defined/],
    ['pass\ndef helper(): robot.sleep(1)', /^line 3, column 15: robot is not defined here/],
    ['pass\nif __name__ == "__main__": pass', /Delete this block/],
    ['robot.sleep = 1', /cannot be assigned/],
    ['match robot:\n        case int(real=x): pass', /MatchClass/],
    ['x = "\0"', /null bytes/],
    [`x = ${'('.repeat(500)}`, /too many nested/],
    [`x = ${'-'.repeat(30_000)}1`, /nested too deeply|too complex/],
  ])('%.40j is refused', async (line, message) => {
    expect((await problemsOf(script(line)))[0]).toMatch(message);
  });

  test.each(['', 'def go(robot): pass', 'def run(): pass', 'def run(a, b): pass'])(
    '%j has no entry point',
    async (source) => {
      expect(await problemsOf(source)).toEqual([expect.stringContaining('def run(robot)')]);
    },
  );

  test('size and the number of problems are bounded', async () => {
    await expect(host.call('validate_behavior', { source: script(`# ${'é'.repeat(33_000)}`) })).rejects.toThrow(
      /^INVALID_ARGUMENT.*65536/,
    );
    await expect(host.call('validate_behavior', { source: script(...Array(500).fill('nope')) })).rejects.toThrow(
      /more than 50 problems/,
    );
  });

  test('a script that is damaged at random is valid, or has problems that lie inside it', async () => {
    const random = createRandom(1);
    for (let round = 0; round < 200; round++) {
      const at = random.int(0, POSITIONAL_TOUCH_CYCLE.length);
      const insert = random.pick(['', '\n', '\t', '"', '(', '😀', '\uD800', '\f', '\u2028', '*', '.', ',', '\\', 'é']);
      const source = POSITIONAL_TOUCH_CYCLE.slice(0, at) + insert + POSITIONAL_TOUCH_CYCLE.slice(at + random.int(0, 6));
      const outcome = await host.call('validate_behavior', { source }).then(() => 'valid', String);
      expect(outcome, source).toMatch(
        /^valid$|INVALID_BEHAVIOR: The script has \d+ problems? to fix:\nline [1-8], column [1-9]/,
      );
    }
  });
});

describe('running', () => {
  test('the methods of the Python server keep their parameters', () => {
    const until = 'sensor_port, condition, sensor_type="touch", threshold=None, max_ticks=3600, timeout_seconds=20';
    const signatures = METHODS.map(signatureOf);
    for (const start of [
      `motor_until(port, power, ${until}`,
      `motors_until(ports, powers, ${until}`,
      'motor_for_ticks(port, power, ticks, brake=True, timeout_seconds=None',
      'motor_to(port, target_degrees, power=20, brake=True, timeout_seconds=None',
      'motors_relative(ports, powers, degrees, brake=True, timeout_seconds=None',
      'motors_absolute(ports, powers, target_degrees, brake=True, timeout_seconds=None',
      'wait_sensor(port, sensor_type, condition, threshold=None, debounce_ms=0, timeout_seconds=20',
      'sensor_stream(port, sensor_type, sample_interval_ms=100, duration_seconds=5, max_samples=100',
      'wait_motors(ports, timeout_seconds=10, brake=True',
      'drive_sync(left_port, right_port, power, turn_ratio=0',
      'state(format="text")',
    ]) {
      expect(
        signatures.filter((signature) => signature.startsWith(start)),
        start,
      ).toHaveLength(1);
    }
  });

  test('every method runs, and the resource describes it', async () => {
    const calls =
      `configure_sensor(1, "touch"); read_sensor(2, "light"); read_sensor_raw(2, None); zero_sensor_reference(4, "ultrasonic")
      drive_distance(10); read_sensor_relative(4, sensor_type="ultrasonic"); turn_in_place(5); wait_sensor(1, "touch", "released")
      sensor_stream(2, "light", 10, 0.5); log_status(job); log_stop(job); log_export(job); log_summary(job)
      drive_arc(20, 5); drive_to(10, 0); motor_until("A", 20, 1, "released")
      motors_until(("B", "C"), (40, 40), 4, "lt", "ultrasonic", 170); motor_for_ticks("A", 50, 90); zero_motor_position("A")
      motor_to("A", -30); motors_relative(["A"], [50], [10]); motors_absolute(["A"], [50], [7]); motor_position("A"); motor_state("A")
      run_motor("A", 20); run_motors("B C".split(), [20, 20]); drive_sync("B", "C", 20); stop_motor("A"); stop_motors(["B", "C"], True)
      wait_motors(["A"]); state(); play_tone(); stop_sound(); sleep(0.5); time(); robot_pose(); get_robot_profile()
      set_joint("arm", "A"); move_joint("arm", 5); home_joint("arm")
      nxt_display_text("hi"); nxt_screenshot(); nxt_buttons(); play_sound_file("none.rso")`.split(/;\s*|\n\s*/);
    const { events, error } = await rehearse(
      'job = robot.log_start(["motor:A"])["job_id"]',
      ...calls.map((call) => `robot.${call}`),
    );
    expect(error).toMatch(/^play_sound_file\(\) failed with FILE_NOT_FOUND/);
    expect(new Set([...events.map(({ operation }) => operation), 'sleep', 'time', 'play_sound_file'])).toEqual(
      new Set(METHODS.map(({ name }) => name)),
    );
    const resultOf = (name: string) => events.find(({ operation }) => operation === name)?.result;
    expect([resultOf('read_sensor_relative'), resultOf('motor_position'), resultOf('state')]).toMatchObject([
      { value: -10 },
      { position_degrees: 7 },
      expect.stringMatching(/Motors:/),
    ]);

    expect((await host.client.listResources()).resources).toMatchObject([{ uri: API_RESOURCE_URI }]);
    const [content] = (await host.client.readResource({ uri: API_RESOURCE_URI })).contents;
    for (const method of METHODS) expect(content).toMatchObject({ text: expect.stringContaining(signatureOf(method)) });
  });

  test('everyday Python works, and so does everything that the reference promises', async () => {
    const samples = { list: '[]', dict: '{}', set: 'set()', str: '""', number: '1' };
    const promised = [
      ...BUILT_INS,
      ...Object.entries(VALUE_METHODS).flatMap(([kind, names]) =>
        names.map((name) => `(${samples[kind as 'str']}).${name}`),
      ),
    ];
    const { result, output, error } = await rehearse(
      `everything = [${promised.join(', ')}]`,
      'seen: list[int] = []',
      'def by_size(pair: tuple) -> int:',
      '    return -pair[1]',
      'for name, size in sorted(zip("ab", [1, 2]), key=by_size):',
      '    seen.append("{}={:03d}".format(name.upper(), size))',
      'print(f"{seen!r:>20}", "%.1f" % 2 ** 0.5, sep="|")',
      'return {"seen": tuple(seen), 1: {2}, "missing": {}.get("x", None)}',
    );
    expect({ result, output, error }).toEqual({
      result: { seen: ['B=002', 'A=001'], 1: [2], missing: null },
      output: "  ['B=002', 'A=001']|1.4\n",
    });
  });

  test.each([
    ['return "{0.sleep.__globals__}".format(robot)', /format field cannot name an attribute/],
    ['return str.format("{0:{1.sleep}}", 1, robot)', /format field cannot name an attribute/],
    ['return open if robot else [1 for open in []]', /NameError/],
    ['robot.run_motor("A", 10 * len("x" * 20))', /^run_motor\(\) failed with INVALID_ARGUMENT: power/],
    ['robot.run_motor(*["A"])', /TypeError: run_motor\(\) is missing power/],
    ['robot.motor_until("A", 50, 1, "pressed", max_ticks=90)', /^motor_until\(\) ended with max_ticks_reached/],
    ['assert 1 > 2, "too far"', /^AssertionError: too far$/],
  ])('%s fails at its line', async (line, message) => {
    expect(await rehearse('pass', line)).toMatchObject({
      ok: false,
      state: 'failed',
      line: 3,
      error: expect.stringMatching(message),
    });
  });

  test('output, events and the result are bounded, and say so', async () => {
    const report = await rehearse(
      'for n in range(150):',
      '    print("x" * 200)',
      '    robot.motor_position("A")',
      'robot.sensor_stream(1, "touch", 10, 1)',
      'return list(range(100000))',
    );
    expect([report.output.length, report.events.length, String(report.result).length]).toEqual([16_000, 100, 16_000]);
    expect(report.truncated).toBe(
      'The first 51 events were dropped. 1 long event results were cut. The output was cut. The result was cut.',
    );
  });

  test('a result keeps its values, and one that is nested too deeply is cut', async () => {
    const odd = await rehearse('return [2 ** 64 + 1, {"a": float("nan"), "b": 1}, {"k": 1}.keys(), zip([1], [2])]');
    expect([odd.result, odd.truncated]).toEqual([
      ['18446744073709551617', { a: 'nan', b: 1 }, ['k'], [[1, 2]]],
      undefined,
    ]);
    const deep = await rehearse('a = []', 'for _ in range(3000): a = [a]', 'return a');
    expect([JSON.stringify(deep.result), deep.truncated]).toEqual([
      `${'['.repeat(20)}"..."${']'.repeat(20)}`,
      'The result was cut.',
    ]);
  });

  test('a loop that only watches the time, or never ends, is cut off in virtual time', async () => {
    expect(await rehearse('while robot.time() < 1: pass')).toMatchObject({ ok: true });
    const endless = await host.call('rehearse_behavior', {
      source: script('while True: robot.sleep(30)'),
      timeout_seconds: 200,
    });
    expect(endless).toMatchObject({ ok: false, state: 'timeout', elapsed_seconds: 200, line: 2 });
  });
});

describe('rehearsals of the examples', () => {
  const example = (name: string, world: 'default' | 'line' = 'default') =>
    host.call('rehearse_behavior', { name, world });

  test('touch_cycle', async () => {
    expect(await example('touch_cycle')).toMatchObject({
      ok: true,
      result: 'completed 5 touch cycles',
      events: { length: 12 },
    });
  });

  test('square', async () => {
    const { ok, pose, path_length_cm, collisions } = await example('square');
    expect([ok, collisions]).toEqual([true, 0]);
    expectNear(path_length_cm, 200, 2);
    expectNear(Math.hypot(pose.x_cm, pose.y_cm), 0, 1);
  });

  test('avoid_obstacles', async () => {
    const { ok, collisions, path_length_cm } = await example('avoid_obstacles');
    expect([ok, collisions, path_length_cm > 400]).toEqual([true, 0, true]);
  });

  test('keep_distance', async () => {
    const { ok, pose } = await example('keep_distance');
    expect(ok).toBe(true);
    expectNear(132 - pose.x_cm, 30, 2);
  });

  test('follow_line', async () => {
    const { ok, pose, path_length_cm } = await example('follow_line', 'line');
    expect([ok, path_length_cm > 280]).toEqual([true, true]);
    expectNear(Math.hypot(pose.x_cm - 7, pose.y_cm - 46.5), 46, 1.5);
  });

  test('the picture shows the path and the collision where they were', async () => {
    const { content, structuredContent } = await host.client.callTool({
      name: 'rehearse_behavior',
      arguments: { source: script('robot.drive_distance(150)') },
    });
    expect(structuredContent).toMatchObject({ collisions: 1, simulated: true });
    const { width, data, palette } = decode(Buffer.from((content as { data: string }[])[1]?.data ?? '', 'base64'));
    const colorAt = (x: number, y: number) => {
      const at = Math.round(((78 - y) * width) / 196) * width + Math.round(((x + 53) * width) / 196);
      return Buffer.from(palette?.[data[at] ?? 0] ?? []).toString('hex');
    };
    expect([colorAt(48, 0), colorAt(128, 0), colorAt(20, 20), colorAt(48, 50)]).toEqual([
      '0c8599',
      'e03131',
      '868e96',
      'f8f9fa',
    ]);
  });
});
