/** The player's ways in. None is saved, since a question about losing the account must not rest on an old list. */
import { parlor } from '../connection.js';
import { resource } from './store.js';

/** Their topic, and the address of their page. */
export const DEVICES = 'device';

export const sessions = () =>
  resource(`${DEVICES}/sessions`, { load: parlor.sessions.list, unsaved: true, pollMs: () => 60_000 });

export const passkeys = () => resource(`${DEVICES}/passkeys`, { load: parlor.passkeys.list, unsaved: true });
