import { expect, test } from 'vitest';
import type { JsonSchema } from '../tools/json-schema';
import { selectTools } from './toolsets';

const listing = selectTools(undefined).map(({ listed }) => listed);

// The parameters and defaults that prompts and scripts for the Python server rely on. `?` is optional with no default.
const UNTIL = 'sensor_port sensor_type condition threshold? brake=true regulated=true max_ticks=3600';
const CONTRACT = {
  run_motor: 'port power regulated=true',
  run_motors: 'ports powers regulated=true',
  drive_sync: 'left_port right_port power turn_ratio=0',
  stop_motor: 'port brake=false',
  stop_motors: 'ports brake=false',
  emergency_stop: '',
  wait_motors: 'ports timeout_seconds=10 brake=true',
  move_motor_relative: 'port power degrees brake=true timeout_seconds?',
  move_motors_relative: 'ports powers degrees brake=true timeout_seconds?',
  move_motor_absolute: 'port target_degrees power=20 brake=true timeout_seconds?',
  move_motors_absolute: 'ports powers target_degrees brake=true timeout_seconds?',
  zero_motor_position: 'port',
  motor_position: 'port',
  motor_state: 'port',
  run_motor_until_sensor: `port power ${UNTIL} timeout_seconds=15`,
  run_motors_until_sensor: `ports powers ${UNTIL} timeout_seconds=20`,
  cycle_motor_on_touch:
    'port touch_port forward_power=20 cycles=5 max_ticks_per_phase=3600 timeout_seconds_per_phase=20 beep_frequency_hz=440 beep_duration_ms=500',
  nxt_info: '',
  query_all_state: 'format=text',
  read_sensor: 'port sensor_type',
  read_sensor_raw: 'port sensor_type?',
  zero_sensor_reference: 'port sensor_type',
  read_sensor_relative: 'port sensor_type',
  wait_sensor: 'port sensor_type condition threshold? debounce_ms=0 timeout_seconds=20',
  sensor_stream: 'port sensor_type sample_interval_ms=100 duration_seconds=5 max_samples=100',
  play_tone: 'frequency_hz=440 duration_ms=500',
  play_sound_file: 'name loop=false',
  stop_sound: '',
  list_files: 'pattern=*.*',
  read_file: 'name max_bytes=65536',
  write_file: 'name content overwrite=false',
  delete_file: 'name',
  start_program: 'name',
  stop_program: '',
  current_program: '',
  mailbox_send: 'inbox data',
  mailbox_receive: 'inbox remove=true',
  i2c_transaction: 'port write_bytes read_length timeout_seconds=1',
  set_brick_name: 'name',
  keep_alive: '',
  log_start: 'channels interval_ms=100 duration_seconds=10',
  log_status: 'job_id',
  log_stop: 'job_id',
  validate_behavior: 'source',
  submit_behavior: 'name source',
  list_behaviors: '',
  get_behavior: 'name',
  run_behavior: 'name timeout_seconds=120',
  log_export: 'job_id format=csv',
};

test.each(Object.entries(CONTRACT))('%s keeps its parameters and defaults', (name, parameters) => {
  const { properties = {}, required = [] } = listing.find((tool) => tool.name === name)?.inputSchema ?? {
    required: ['no such tool'],
  };
  const wanted = parameters.split(' ').filter(Boolean);
  const listed = Object.entries(properties).map(([key, schema]) =>
    'default' in schema ? `${key}=${String(schema.default)}` : required.includes(key) ? key : `${key}?`,
  );
  expect(listed).toEqual(expect.arrayContaining(wanted));
  expect(required.toSorted()).toEqual(wanted.filter((word) => /^\w+$/.test(word)).toSorted());
});

function* schemasIn(schema: JsonSchema): Generator<JsonSchema> {
  yield schema;
  for (const child of [...Object.values(schema.properties ?? {}), ...(schema.items ? [schema.items] : [])])
    yield* schemasIn(child);
}

test('schemas stay inside what every host accepts', () => {
  expect(JSON.stringify(listing)).not.toMatch(
    /"(anyOf|oneOf|allOf|const|\$ref|\$defs|\$schema|prefixItems|null)"|"type":\[|\d{10}/,
  );
  for (const { name, inputSchema, description } of listing) {
    const [, ...nested] = schemasIn(inputSchema);
    expect(
      nested.filter(({ type }) => type === 'object' || type === undefined),
      name,
    ).toEqual([]);
    expect(
      nested.filter(({ type, items }) => type === 'array' && !items),
      name,
    ).toEqual([]);
    expect(
      nested.flatMap((schema) => schema.enum ?? []).filter((choice) => typeof choice !== 'string'),
      name,
    ).toEqual([]);
    expect(description.length, name).toBeLessThan(2048);
  }
});

test('annotations are true', () => {
  const annotationsOf = (name: string) => listing.find((tool) => tool.name === name)?.annotations;
  for (const name of ['delete_file', 'write_file', 'mailbox_receive', 'run_motor', 'start_program']) {
    expect(annotationsOf(name), name).toMatchObject({ readOnlyHint: false, destructiveHint: true });
  }
  expect(annotationsOf('emergency_stop')).toMatchObject({
    readOnlyHint: false,
    destructiveHint: false,
    idempotentHint: true,
  });
  expect(annotationsOf('wait_motors')?.readOnlyHint).toBe(false);
  expect(annotationsOf('query_all_state')?.readOnlyHint).toBe(true);
});

test.each(['nxt', 'nxt-core', 'all', ' NXT-Core , nxt'])(
  'the toolsets %j list emergency_stop first, and nothing twice',
  (toolsets) => {
    const names = selectTools(toolsets).map(({ listed }) => listed.name);
    expect([names[0], new Set(names).size]).toEqual(['emergency_stop', names.length]);
  },
);

test('nxt-core has at most 24 tools in at most 20 KB', () => {
  const tools = selectTools('nxt-core').map(({ listed }) => listed);
  expect(tools.length).toBeLessThanOrEqual(24);
  expect(JSON.stringify({ jsonrpc: '2.0', id: 1, result: { tools } }).length).toBeLessThanOrEqual(20_000);
});

test('an unknown toolset is refused with the known ones', () => {
  expect(() => selectTools('nxt,lego')).toThrow(/"lego".*nxt, nxt-core/);
});
