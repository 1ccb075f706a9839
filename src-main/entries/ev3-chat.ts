import { Command } from 'commander';
import { VERSION } from '#shared/product';
import { defineChatCommand } from '#main/chat/command';

void defineChatCommand(new Command('ev3-chat').version(VERSION), 'ev3').parseAsync(process.argv, { from: 'node' });
