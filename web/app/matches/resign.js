/** Resigning, once the server has said what that would cost. */
/** @import { Schemas } from '../../client/src/index.js' */
/** @import { parlor } from '../connection.js' */
import { isParlorError } from '../../client/src/index.js';
import { forget, resource } from '../state/store.js';
import { h } from '../ui/dom.js';
import { dialog, paragraphs } from '../ui/feedback.js';
import { isolated, ordinal } from '../ui/format.js';
import { icon } from '../ui/icons.js';
import { explain } from '../ui/sentences.js';
import { button, skeleton } from '../ui/widgets.js';

/** @typedef {Schemas['Resignation']} Resignation */

/**
 * @typedef {object} Resignable
 * @property {Pick<typeof parlor.sudoku, 'previewResignation'> & {resign: (id: string, previewed: {ifVersion?: number}) => Promise<unknown>}} calls
 * @property {string} id
 * @property {() => number | false} version The match's, for as long as the player is in it.
 * @property {string[]} rivals Their names.
 * @property {boolean} [hasPartners]
 */

/** A bot that moves fast could otherwise keep a resignation from ever landing. */
const MOST_TRIES = 5;
const UNKNOWN = 'You lose the match, and what else that costs is not known.';

/** @type {Record<string, string>} */
const UNRATED = {
  no_play: 'It is not rated, since one of you has made no move.',
  fair_play: 'It is not rated, and is flagged: too many matches between you two have ended early.',
};

/**
 * @param {Resignable} match
 * @param {ReturnType<typeof import('../ui/action.js').action>} resigning
 */
export const resignButton = (match, resigning) =>
  button([icon('flag'), 'Resign'], () => resigning.run(() => resign(match)), { class: 'quiet' });

/**
 * Resigns only on the terms that the player has read. If they change on the way, it asks again.
 * @param {Resignable} match
 * @returns {Promise<unknown>}
 */
async function resign(match) {
  const { calls, id } = match;
  const { isAgreed, told } = await ask(match);
  if (!isAgreed) return;
  let terms = told;
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    try {
      return await calls.resign(id, { ifVersion: terms?.version });
    } catch (error) {
      if (!told || !isParlorError(error, 'ABORTED')) throw error;
      terms = await calls.previewResignation(id);
      if (`${consequences(terms, match)}` !== `${consequences(told, match)}`) break;
    }
  }
  return resign(match);
}

/** @param {Resignable} match */
async function ask(match) {
  const { calls, id, version } = match;
  const answer = resource('resignation/asked', { load: () => calls.previewResignation(id), unsaved: true });
  /** @type {Resignation | undefined} What the question shows, unless that is only that nothing is known. */
  let told;
  let askedOf = version();

  /** @param {(answer?: string) => void} close */
  const view = (close) => {
    // Another player's move or departure can change the answer.
    if (version() && version() !== askedOf) answer.invalidate();
    askedOf = version();
    const { value, error } = answer;
    told = error ? undefined : value;
    const lines = error ? [explain(error), UNKNOWN] : told && consequences(told, match);
    return [
      h('div.consequence.stack.muted', { role: 'status' }, lines ? paragraphs(...lines) : skeleton()),
      h(
        'div.cluster.end',
        null,
        button('Go back', () => close()),
        button('Resign', () => close('yes'), { class: 'danger', disabled: !lines }),
      ),
    ];
  };
  const chosen = await dialog('Resign this match?', view, () => Boolean(version()));
  forget('resignation');
  return { isAgreed: chosen === 'yes', told };
}

/** @type {(resignation: Resignation, match: Resignable) => string} */
function outcome({ place, endsMatch }, { rivals, hasPartners }) {
  if (hasPartners && !endsMatch) return 'You lose, however your team does, and a bot plays your seat.';
  if (hasPartners || rivals.length === 0) return 'You lose, and the match ends.';
  if (rivals.length === 1) return `${isolated(rivals[0])} wins.`;
  const after = endsMatch ? 'the match ends' : 'a bot plays your seat';
  return `You come ${ordinal(place)} of ${rivals.length + 1}, and ${after}.`;
}

/** @type {(resignation: Resignation, match: Resignable) => (string | false)[]} */
function consequences(resignation, match) {
  const { eloChange, unratedReason, isNoShow } = resignation;
  const rated = eloChange
    ? `Your rating falls by ${-eloChange}.`
    : 'It is a rated loss, but costs no points.';
  const unrated = UNRATED[unratedReason ?? ''] ?? 'The match is not rated.';
  return [
    `${outcome(resignation, match)} ${eloChange === null ? unrated : rated}`,
    isNoShow && 'If you often leave without a move, you must wait to search again.',
  ];
}
