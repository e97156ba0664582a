import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { promisify } from 'node:util';
import { WebSocket } from 'ws';
import { Parlor } from '../../client/src/index.js';
import { withRetries } from '../../client/src/retry.js';

/** A relative `PARLOR_BIN` starts at the repository's root. */
export const BINARY = resolve(
  import.meta.dirname,
  '../../..',
  process.env.PARLOR_BIN ?? 'target/debug/parlor',
);

/** Starts a local host with a test clock, on a free loopback port and an empty data folder. */
export async function startHost(parameters = {}, flags = []) {
  const data = await mkdtemp(join(tmpdir(), 'parlor-web-'));
  const options = ['--listen', '127.0.0.1:0', '--data', data, '--test-clock', ...flags];
  for (const [name, value] of Object.entries(parameters)) options.push('--param', `${name}=${value}`);
  const child = spawn(BINARY, ['serve', ...options], { stdio: ['ignore', 'pipe', 'pipe'] });
  const kill = () => child.kill('SIGKILL');
  process.once('exit', kill);
  child.once('exit', () => process.off('exit', kill));
  let log = '';
  child.stderr.on('data', (text) => (log += text));

  const origin = await new Promise((resolve, reject) => {
    createInterface(child.stdout).on('line', (line) => {
      const ready = /Parlor is ready at (\S+)/.exec(line);
      if (ready) resolve(ready[1]);
    });
    child.once('error', (cause) => reject(new Error('Run `cargo build`, or set PARLOR_BIN.', { cause })));
    child.once('close', () => reject(new Error(`The host did not start:\n${log}`)));
  });
  const token = async (...flags) =>
    (await promisify(execFile)(BINARY, ['token', '--operator', '--data', data, ...flags])).stdout.trim();
  const operatorToken = await token();
  const { admin } = new Parlor({ origin, getToken: () => operatorToken });
  let offsetMs = 0;

  return {
    origin,
    operatorToken,
    admin,

    /** The token of an operator with a name and a role. */
    operator: (name, role) => token('--name', name, '--role', role),

    /** A signed-in client, with its `uid` and `token`. Like the app, it signs in afresh if it is throttled. */
    async player(displayName, options) {
      const parlor = new Parlor({ origin, WebSocket, ...options });
      const { uid, token } = await withRetries(() => parlor.auth.signIn({ displayName }), {
        repeatable: true,
      });
      return Object.assign(parlor, { uid, token });
    },

    /** A board on a game that starts in an hour. */
    async board(options, teams = { awayTeam: 'Herons', homeTeam: 'Foxes' }) {
      const startTime = new Date(Date.now() + offsetMs + 3_600_000).toISOString();
      const { gameId } = await admin.createGame({ ...teams, startTime });
      return admin.createBoard({ gameId, ...options });
    },

    /** A pool that this client hosts, on a game of its own that starts in an hour. */
    pool(client, options) {
      const startTime = new Date(Date.now() + offsetMs + 3_600_000).toISOString();
      const game = options?.gameId ? undefined : { awayTeam: 'Herons', homeTeam: 'Foxes', startTime };
      return client.pools.create({ name: 'Office pool', priceCents: 500, game, ...options });
    },

    /** The host's totals since it started. */
    meter: async () => (await fetch(`${origin}/_local/meter`)).json(),

    /** Moves game time on, and waits for everything that follows from it. */
    async advance(advanceSeconds) {
      const response = await fetch(`${origin}/_local/clock`, {
        method: 'POST',
        headers: { 'Content-Type': 'application/json' },
        body: JSON.stringify({ advanceSeconds }),
      });
      if (!response.ok) throw new Error(await response.text());
      offsetMs += advanceSeconds * 1000;
    },

    async stop() {
      if (child.kill('SIGKILL')) await once(child, 'exit');
      await rm(data, { recursive: true });
    },
  };
}
