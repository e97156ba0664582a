/** Whom the player has played with, and whom they have blocked. Neither is read until a view shows it. */
import { parlor } from '../connection.js';
import { resource } from './store.js';

/** Their topic, and the address of their page. */
export const PEOPLE = 'people';

/** A block also hides offers of a rematch, and decides where a code leads. */
export const BLOCK_CHANGES = [PEOPLE, 'match', 'play', 'sudoku'];

export const recentPeople = () => resource(`${PEOPLE}/recent`, { load: parlor.people.list });

export const blockedPeople = () => resource(`${PEOPLE}/blocked`, { load: parlor.people.blocks });
