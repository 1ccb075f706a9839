import { servePython } from '#main/behaviors/python-thread';

void servePython();
