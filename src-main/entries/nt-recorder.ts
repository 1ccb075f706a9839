import { runRecorder } from '#main/devices/networktables/recorder-command';

runRecorder();
