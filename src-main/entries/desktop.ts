import { runDesktop } from '#main/desktop/app';

runDesktop();
