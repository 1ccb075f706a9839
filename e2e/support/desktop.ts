import { _electron, type ElectronApplication, type Page } from '@playwright/test';
import { ROOT, type Env, type Sandbox } from './sandbox';

export interface Desktop {
  app: ElectronApplication;
  page: Page;
}

/** What a window needs beyond a host's bare environment. */
export function displayEnv(): Env {
  const names = ['DISPLAY', 'XAUTHORITY', 'WAYLAND_DISPLAY', 'XDG_RUNTIME_DIR'];
  return Object.fromEntries(names.flatMap((name) => (process.env[name] ? [[name, process.env[name]]] : [])));
}

/** The checkout's app, or a packaged one. */
export async function launchDesktop(sandbox: Sandbox, packaged?: string): Promise<Desktop> {
  const executablePath = packaged ?? process.env.TEST_ELECTRON;
  if (!executablePath) throw new Error('Run this through npm run e2e, which finds Electron');
  const app = await _electron.launch({
    executablePath,
    args: packaged ? [] : [ROOT],
    env: { ...sandbox.env, ...displayEnv() },
    colorScheme: 'light',
  });
  sandbox.onClose(() => app.close().catch(() => {}));
  app.context().setDefaultTimeout(30_000);
  return { app, page: await app.firstWindow() };
}

export function showPage(page: Page, name: string): Promise<void> {
  return page.getByRole('navigation', { name: 'Pages' }).getByRole('button', { name }).click();
}

export function resizeWindow({ app }: Desktop, width: number, height: number): Promise<void> {
  return app.evaluate(
    ({ BrowserWindow }, size) => BrowserWindow.getAllWindows()[0]?.setContentSize(size.width, size.height),
    { width, height },
  );
}
