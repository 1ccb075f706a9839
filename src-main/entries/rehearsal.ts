import { serveRehearsals } from '#main/behaviors/rehearsal/stage';

serveRehearsals();
