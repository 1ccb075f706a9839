import { serveWorker } from '#main/devices/networktables/threads/worker';

void serveWorker();
