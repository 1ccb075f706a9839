import { folderFrom } from '#main/platform/home';
import type { ClientSide } from '../client-sides';

export const clientSide: ClientSide = {
  variables: ({ NXT_CONNECTION, NXT_SENSOR_MAP, NXT_BEHAVIOR_DIR }) => ({
    NXT_CONNECTION,
    NXT_SENSOR_MAP,
    NXT_BEHAVIOR_DIR: folderFrom(NXT_BEHAVIOR_DIR),
  }),
};
