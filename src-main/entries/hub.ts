// The windowless hub. A client starts it when it finds none.
import { HubServer } from '#main/hub/socket/server';
import { homeFolder } from '#main/platform/home';

async function main(): Promise<void> {
  const server = await HubServer.start({ home: homeFolder(), kind: 'windowless' });
  if (!server) return;
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) process.on(signal, () => void server.close());
  // After a fault in the hub itself nothing can be trusted, so it stops the motors and makes way for a fresh one.
  process.on('uncaughtException', (error) => {
    console.error(error);
    process.exitCode = 1;
    void server.close();
  });
  await server.closed;
  // Time for the last messages to leave.
  setTimeout(() => process.exit(), 100);
}

main().catch((error: unknown) => {
  console.error(error);
  process.exit(1);
});
