import { readFile } from 'node:fs/promises';
import ssh2, { type Client, type ConnectConfig } from 'ssh2';
import { formatAddress, type Login } from '#shared/devices/ev3/variables';
import { invalidArgument, messageOf, RobotError } from '#shared/errors';
import { folderFrom } from '#main/platform/home';
import { fingerprintOf, type HostKeys } from './host-keys';

/** The brick's 300 MHz processor needs many seconds for a key exchange. */
export const HANDSHAKE_MS = 30_000;
const KEEP_ALIVE = { keepaliveInterval: 1000, keepaliveCountMax: 5 };

async function credentialsOf({ password, keyPath, passphrase }: Login): Promise<ConnectConfig> {
  if (password !== undefined) return { password, tryKeyboard: true };
  const path = folderFrom(keyPath) ?? keyPath;
  const bytes = await readFile(path).catch((error: unknown) => {
    throw invalidArgument(
      `There is no password, and no key to read (${messageOf(error)}). Set EV3_PASSWORD, which is maker on a new ev3dev, or EV3_SSH_KEY_PATH.`,
    );
  });
  const privateKey = new TextDecoder().decode(bytes);
  const key = ssh2.utils.parseKey(privateKey, passphrase);
  if (key instanceof Error || !key.isPrivateKey()) {
    throw invalidArgument(
      `${path} cannot be used (${key instanceof Error ? key.message : 'it is a public key'}). Set EV3_SSH_KEY_PATH to a private key, and EV3_SSH_KEY_PASSPHRASE if it has one.`,
    );
  }
  return { privateKey, passphrase };
}

function explain(error: Error & { level?: string }, login: Login): RobotError {
  const address = formatAddress(login);
  if (error.level !== 'client-authentication') {
    const cause = error.message || ('code' in error ? String(error.code) : 'no answer');
    return new RobotError(
      'BRICK_NOT_FOUND',
      `No EV3 answers at ${address} (${cause}). Check that ev3dev has started, that this is the address on its screen, and that both are on one network.`,
    );
  }
  const [what, variable] = login.password === undefined ? ['key', 'EV3_SSH_KEY_PATH'] : ['password', 'EV3_PASSWORD'];
  return new RobotError(
    'ACCESS_DENIED',
    `${address} refused the ${what} for ${login.user}. Correct the user (EV3_USER) or the ${what} (${variable}).`,
  );
}

export async function logIn(login: Login, hostKeys: HostKeys): Promise<{ client: Client; fingerprint: string }> {
  const address = formatAddress(login);
  const [credentials, known] = await Promise.all([credentialsOf(login), hostKeys.fingerprintAt(address)]);
  const client = new ssh2.Client();
  let fingerprint = '';
  try {
    await new Promise<void>((resolve, reject) => {
      const fail = (error: Error): void =>
        reject(
          known && fingerprint && known !== fingerprint
            ? hostKeys.refusal(address, known, fingerprint)
            : explain(error, login),
        );
      client.on('ready', resolve).on('error', fail);
      client.on('close', () => fail(new Error('it closed the connection')));
      client.on('keyboard-interactive', (_name, _instructions, _language, prompts, answer) =>
        answer(prompts.map(() => login.password ?? '')),
      );
      client.connect({
        host: login.host,
        port: login.port,
        username: login.user,
        readyTimeout: HANDSHAKE_MS,
        hostVerifier(key: Buffer): boolean {
          fingerprint = fingerprintOf(key);
          return fingerprint === (known ?? fingerprint);
        },
        ...KEEP_ALIVE,
        ...credentials,
      });
      client.setNoDelay(true);
    });
    await hostKeys.remember({ address, user: login.user, fingerprint });
    return { client, fingerprint };
  } catch (error) {
    client.destroy();
    throw error;
  }
}
