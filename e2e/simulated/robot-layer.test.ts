import { expect, test } from 'vitest';
import { expectNear } from '../driver/expectations.suite';
import { robotLayerSuite } from '../robot/index.suite';
import { dryRunBody, nxtBody, stockBody } from '../support/bodies';
import { BLUETOOTH_LATENCY_MS } from '../support/rig';
import { simulatorPeer } from '../support/simulator-peer';

robotLayerSuite('the simulated NXT', nxtBody(simulatorPeer));
robotLayerSuite("the EV3's dry run", dryRunBody);
robotLayerSuite("an EV3 with LEGO's firmware", stockBody(2));
robotLayerSuite("an EV3 with LEGO's firmware over Bluetooth", stockBody(30));

test.each([
  ['ev3dev', dryRunBody],
  ["LEGO's firmware", stockBody(2)],
])('on %s, a blocked motor stalls however often a loop changes its run', async (_, createBody) => {
  const { call, setEndStops, wait } = await createBody();
  setEndStops('B', 0, 0);
  const reasons = [];
  for (let round = 0; round < 100; round++) {
    reasons.push((await call('run_motors', { ports: ['B'], powers: [50 + (round % 2)] })).reason);
    await wait(10);
  }
  expect([reasons[0], reasons.at(-1)]).toEqual([undefined, 'stalled']);
});

test.each([
  ['an NXT', 20, 35, nxtBody(simulatorPeer, BLUETOOTH_LATENCY_MS)],
  ['an EV3', 20, 15, stockBody(30)],
  ['an EV3', 30, 22.5, stockBody(30)],
])(
  'over Bluetooth, the joint of %s homes at the near edge of a narrow cam at a power of %i',
  async (_, power, camDegrees, createBody) => {
    const { call, degrees, follow, sense, wait } = await createBody();
    let edge = 0;
    follow(() => {
      const past = edge - degrees('B');
      sense({ isPressed: past >= 0 && past <= camDegrees, distanceCm: 100 });
    });
    await call('set_robot_profile', { left_port: 'A' });
    await call('set_joint', { name: 'arm', port: 'B', home: 'touch', home_touch_port: 1 });
    for (const distance of [150, 155, 160, 165]) {
      edge = degrees('B') - distance;
      await wait(10);
      const { position_degrees } = await call('home_joint', { name: 'arm', power });
      expectNear(position_degrees, degrees('B') - edge, 6);
    }
  },
);
