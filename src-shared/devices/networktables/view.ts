export const NT_PORT = 5810;
export const NT_LOOPBACK = '127.0.0.1';
/** As an address, the built-in robot. */
export const NT_DEMO = 'demo';

export interface FrcRobotState {
  isEnabled: boolean;
  isFieldAttached: boolean;
}

export interface NetworkTablesView {
  /** The window's own link. */
  link?: {
    label: string;
    isConnected: boolean;
    simulated: boolean;
    /** Where the server answered. */
    address?: string;
    /** Why it is not connected. */
    problem?: string;
    roundTripMs?: number;
    robot?: FrcRobotState;
    /** Changes whenever a topic comes or goes. */
    revision: string;
  };
  recording?: { id: string; rows: number; seconds: number; hasEnded: boolean };
}

/** A topic, or with `field` a number inside its value. */
export interface Series {
  topic: string;
  field?: string;
}

const PREFIX = 'networktables:';

/** The last # always ends the topic, so a name that has one of its own gets another. */
export function channelOf({ topic, field }: Series): string {
  return PREFIX + (field || topic.includes('#') ? `${topic}#${field ?? ''}` : topic);
}

export function seriesOf(channel: string): Series {
  const name = channel.slice(PREFIX.length);
  const mark = name.lastIndexOf('#');
  return mark < 0 ? { topic: name } : { topic: name.slice(0, mark), field: name.slice(mark + 1) || undefined };
}
