import { serveKernel } from '#main/devices/siemens-nx/kernel/worker';

serveKernel();
