// A thread of the hub's. Its data is the Windows folder.
import { parentPort, workerData } from 'node:worker_threads';
import { listProblemDevices } from '#main/devices/nxt/transports/windows-devices';

parentPort?.on(
  'message',
  () => void listProblemDevices(workerData).then((devices) => parentPort?.postMessage(devices)),
);
