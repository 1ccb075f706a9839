import { serveRehearsals } from '#main/behaviors/rehearsal/stage';
import { setStage } from '#main/devices/rehearsal-stage';

serveRehearsals(setStage);
