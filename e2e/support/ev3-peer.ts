// Debian's OpenSSH on loopback, with the fake kernel at /sys/class. Its mounts are private, so no account is added.
import { execFileSync, spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import {
  chmodSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { connect, createServer, type AddressInfo, type Server, type Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { FakeKernel } from './ev3-kernel';
import { firstMatch, type Env } from './sandbox';

const SSHD = '/usr/sbin/sshd';
export const PASSWORD = "mak$er 'n #1";
export const KEY_PASSPHRASE = 'open sesame';

/** In CI a missing peer is a failure. */
export const HAS_EV3_PEER = Boolean(process.env.CI) || (existsSync(SSHD) && process.getuid?.() === 0);

/** With a file `slow` in the home folder, a sound lasts until it is interrupted. */
const HOLD =
  '[ ! -e "$HOME/slow" ] || { trap \'echo $0 >>"$HOME/interrupted"; exit 1\' INT; echo $0 >"$HOME/playing"; sleep 60; }';
/** Each notes its arguments in the home folder. */
const PROGRAMS = {
  beep: HOLD,
  'conrun-kill': '',
  espeak: 'cat >"$HOME/spoken"; [ ! -e "$HOME/mute" ] || { echo no voice >&2; exit 1; }',
  aplay: `cat >/dev/null; ${HOLD}`,
};
const MOUNT_AND_SERVE = `mount -t tmpfs tmpfs /run && mkdir /run/sshd && mount --bind class /sys/class &&
  mount --bind passwd /etc/passwd && mount --bind shadow /etc/shadow && exec ${SSHD} -D -e -f "$PWD/sshd_config" "$@"`;

async function listen(server: Server): Promise<number> {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return (server.address() as AddressInfo).port;
}

export class Ev3Peer {
  readonly folder = mkdtempSync(join(tmpdir(), 'ev3-'));
  /** In memory, as sysfs is. On a disk, each write would wait for the journal. */
  readonly kernel = new FakeKernel(mkdtempSync('/dev/shm/ev3-'));
  /** That of the relay, which stands for the network. */
  port = 0;
  sshdPort = 0;
  connections = 0;
  /** Nothing passes and nothing closes, as when the robot drives out of range. */
  isSilent = false;
  /** What sshd has logged. */
  log = '';
  readonly #sockets = new Set<Socket>();
  readonly #relay = createServer({ noDelay: true }, (socket) => this.#carry(socket));
  #sshd: ChildProcess | undefined;

  static async start(): Promise<Ev3Peer> {
    const peer = new Ev3Peer();
    peer.#prepare();
    peer.port = await listen(peer.#relay);
    await peer.restart();
    return peer;
  }

  get address(): string {
    return `127.0.0.1:${this.port}`;
  }

  get env(): Env {
    return { EV3_DRY_RUN: '0', EV3_HOST: this.address, EV3_PASSWORD: PASSWORD };
  }

  /** A file in the home folder of the brick's user. */
  read(name: string): string {
    const path = join(this.folder, 'home', name);
    return existsSync(path) ? readFileSync(path, 'utf8') : '';
  }

  cut(): void {
    for (const socket of this.#sockets) socket.destroy();
    this.isSilent = false;
  }

  /** With a new host key, as after flashing the SD card. */
  async restart(...options: string[]): Promise<void> {
    await this.#stopSshd();
    this.#makeKey('host', '');
    const probe = createServer();
    this.sshdPort = await listen(probe);
    await once(probe.close(), 'close');
    const flags = [`ListenAddress=127.0.0.1:${this.sshdPort}`, ...options].flatMap((option) => ['-o', option]);
    const sshd = (this.#sshd = spawn('unshare', ['-m', 'sh', '-c', MOUNT_AND_SERVE, 'sh', ...flags], {
      cwd: this.folder,
    }));
    await firstMatch(sshd.stderr, /Server listening/);
    sshd.stderr.on('data', (chunk: Buffer) => (this.log += String(chunk))).resume();
  }

  async close(): Promise<void> {
    await this.#stopSshd();
    this.#relay.close();
    this.kernel.close();
    for (const path of [this.folder, this.kernel.root]) rmSync(path, { recursive: true, force: true, maxRetries: 5 });
  }

  #makeKey(name: string, passphrase: string): void {
    rmSync(join(this.folder, name), { force: true });
    execFileSync('ssh-keygen', ['-q', '-t', 'ed25519', '-N', passphrase, '-f', join(this.folder, name)]);
  }

  #prepare(): void {
    const { folder } = this;
    const write = (name: string, lines: string[]): void =>
      writeFileSync(join(folder, name), `${lines.join('\n')}\n`, { mode: 0o755 });
    for (const name of ['home', 'bin']) mkdirSync(join(folder, name));
    for (const path of [folder, this.kernel.root]) chmodSync(path, 0o755);
    symlinkSync(this.kernel.root, join(folder, 'class'));
    chmodSync(join(folder, 'home'), 0o777);
    this.#makeKey('id_ev3', '');
    for (const [name, rest] of Object.entries(PROGRAMS))
      write(`bin/${name}`, ['#!/bin/sh', `echo "${name} $*" >>"$HOME/programs"`, rest]);
    // Output that no client asked for, without even a line end.
    write('home/.bashrc', ["printf 'Welcome\\n.\\n!to ev3dev'"]);
    write('passwd', [
      'root:x:0:0::/root:/bin/false',
      'sshd:x:101:65534::/run/sshd:/bin/false',
      `robot:x:54321:65534::${folder}/home:/bin/bash`,
    ]);
    write('shadow', [`robot:${String(execFileSync('openssl', ['passwd', '-6', PASSWORD])).trim()}:19000:0:99999:7:::`]);
    write('sshd_config', [
      `HostKey ${folder}/host`,
      `AuthorizedKeysFile ${folder}/id_ev3.pub`,
      `SetEnv PATH=${folder}/bin:/usr/bin:/bin`,
      'PidFile none',
      'StrictModes no',
      'AllowUsers robot',
      'UsePAM no',
      'KbdInteractiveAuthentication no',
    ]);
  }

  #carry(near: Socket): void {
    this.connections++;
    const far = connect({ host: '127.0.0.1', port: this.sshdPort, noDelay: true });
    for (const [from, to] of [
      [near, far],
      [far, near],
    ] as const) {
      this.#sockets.add(from);
      from.on('data', (bytes) => this.isSilent || to.write(bytes)).on('error', () => {});
      from.on('close', () => {
        this.#sockets.delete(from);
        return this.isSilent || to.end();
      });
    }
  }

  async #stopSshd(): Promise<void> {
    this.cut();
    if (this.#sshd?.kill()) await once(this.#sshd, 'exit');
  }
}
