/** @import { Player } from '../../client/src/index.js' */
import { parlor } from '../connection.js';
import { redraw } from '../ui/dom.js';

/** @type {Player} */
let player;

/** The signed-in player. Pages open only once there is one. */
export const me = () => player;

/** Resumes this browser's guest, or makes one, so that a visitor can play at once. */
export async function signIn() {
  await parlor.auth.signIn();
  try {
    await reloadPlayer();
  } catch (error) {
    // The client forgets a guest that the server no longer knows. After any other failure it is kept.
    if (await parlor.auth.current()) throw error;
    await parlor.auth.signIn();
    await reloadPlayer();
  }
}

/** Reads the profile again, as after a rated match. */
export async function reloadPlayer() {
  player = await parlor.players.me();
  redraw();
  return player;
}

/** @param {string} displayName */
export async function rename(displayName) {
  if (displayName !== player.displayName) player = await parlor.players.rename(displayName);
}
