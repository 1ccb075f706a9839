import { Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { clamp } from '#shared/numbers';
import type { Reading } from '#shared/robot/fields';
import { PAINT } from '#shared/robot/paint';

const NO_ECHO = 255;
const LIT = 'var(--accent)';
const UNLIT = 'var(--line)';

/** In a box of 40 by 40. `share` is from 0 to 1. */
const PICTURES = {
  button: (isPressed: boolean): ReactElement => (
    <>
      <rect
        x={11}
        y={isPressed ? 18 : 8}
        width={18}
        height={20}
        rx={4}
        fill={isPressed ? LIT : 'var(--mantine-color-dimmed)'}
      />
      <rect x={3} y={23} width={34} height={15} rx={3} fill={UNLIT} />
    </>
  ),
  disc: (fill: string): ReactElement => <circle cx={20} cy={20} r={16} fill={fill} stroke={UNLIT} strokeWidth={3} />,
  bars: (share: number): ReactElement[] =>
    [0, 1, 2, 3, 4].map((bar) => (
      <rect
        key={bar}
        x={2 + bar * 7.5}
        y={28 - bar * 6}
        width={5.5}
        height={8 + bar * 6}
        rx={1.5}
        fill={share * 5 > bar + 0.25 ? LIT : UNLIT}
      />
    )),
  echo: (share: number): ReactElement[] =>
    [0, 1, 2, 3, 4].map((wave) => (
      <path
        key={wave}
        d={`M${3 + wave * 6} ${16 - wave * 3}q${3 + wave * 2} ${4 + wave * 3} 0 ${8 + wave * 6}`}
        fill="none"
        stroke={Math.sqrt(share) * 5 > wave ? LIT : UNLIT}
        strokeWidth={3}
        strokeLinecap="round"
      />
    )),
  thermometer: (share: number): ReactElement => (
    <g strokeWidth={7} strokeLinecap="round">
      <path d="M20 30V5" stroke={UNLIT} />
      <path d={`M20 30v${-25 * clamp(share, 0, 1)}`} stroke={LIT} />
      <circle cx={20} cy={32} r={7} fill={LIT} />
    </g>
  ),
};

function present({ sensor_type, value }: Reading): { text: string; picture: ReactElement | ReactElement[] } {
  if (typeof value === 'boolean') return { text: value ? 'Pressed' : 'Released', picture: PICTURES.button(value) };
  if (typeof value === 'object')
    return { text: value.name[0] + value.name.slice(1).toLowerCase(), picture: PICTURES.disc(PAINT[value.name]) };
  switch (sensor_type) {
    case 'ultrasonic':
      return { text: value === NO_ECHO ? 'No echo' : `${value} cm`, picture: PICTURES.echo(value / NO_ECHO) };
    case 'temperature':
      return { text: `${value.toFixed(1)} °C`, picture: PICTURES.thermometer((value + 20) / 100) };
    case 'sound':
      return { text: String(value), picture: PICTURES.bars(value / 1023) };
    default:
      return { text: String(value), picture: PICTURES.disc(`hsl(48 30% ${Math.min(100, value / 8)}%)`) };
  }
}

function remark({ value, units }: Reading, zero: number | undefined, isFresh: boolean): string | undefined {
  if (!isFresh) return 'Out of date';
  if (zero === undefined || typeof value !== 'number' || (units === 'cm' && value === NO_ECHO)) return undefined;
  return `${value < zero ? '' : '+'}${value - zero} from zero`;
}

export function SensorReading({
  reading,
  zero,
  isFresh,
}: {
  reading: Reading;
  zero?: number;
  isFresh: boolean;
}): ReactElement {
  const { text, picture } = present(reading);
  return (
    <>
      <svg viewBox="0 0 40 40" width={36} height={36} style={{ flex: 'none' }} aria-hidden>
        {picture}
      </svg>
      <div style={{ flex: '0 0 108px' }}>
        <Text className="reading" fz={20} fw={600} lh={1.2} c={isFresh ? undefined : 'dimmed'} data-testid="value">
          {text}
        </Text>
        <Text fz={11} c="dimmed">
          {remark(reading, zero, isFresh)}
        </Text>
      </div>
    </>
  );
}
