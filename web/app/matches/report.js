/** @import { FiledReport, ReportCategory } from '../../client/src/index.js' */
import { parlor } from '../connection.js';
import { WHAT_A_BLOCK_DOES } from '../people/terms.js';
import { BLOCK_CHANGES } from '../state/people.js';
import { changed } from '../state/store.js';
import { ask } from '../ui/ask.js';
import { h } from '../ui/dom.js';
import { checkbox, field, select } from '../ui/fields.js';
import { isolated } from '../ui/format.js';
import { explain } from '../ui/sentences.js';
import { button } from '../ui/widgets.js';

/** @typedef {{uid?: string | null, displayName: string}} Rival */
/** @typedef {(report: {uid?: string, category: ReportCategory, reason?: string}) => Promise<FiledReport>} Send */

/** @type {[ReportCategory, string][]} */
const CATEGORIES = [
  ['cheating', 'They cheated'],
  ['name', 'Their name is offensive'],
  ['stalling', 'They stalled'],
  ['other', 'Something else'],
];

/** @type {Record<FiledReport['filing'], string>} */
const ANSWERS = {
  new: 'Thank you. An operator will look at it.',
  added: 'Thank you. This was added to your earlier report.',
  repeat: 'You have already reported them for this. That report stands, and nothing was added.',
};

/** @type {Set<string>} Whom this tab has reported, in which match or pool. */
const reported = new Set();

/** @type {<T extends Rival>(id: string, rivals: T[]) => T[]} */
export const notYetReported = (id, rivals) => rivals.filter(({ uid }) => !reported.has(`${id} ${uid}`));

/**
 * @param {string} matchId
 * @param {Rival[]} rivals The other people in it. Bots cannot be reported.
 * @param {Send} send
 * @param {() => unknown} refresh Reads the match again, since a block takes a rival's offer out of it.
 * @param {'rival' | 'partner'} [whom] What they were to the player.
 */
export function reportButton(matchId, rivals, send, refresh, whom = 'rival') {
  if (rivals.length === 0) return null;
  const left = notYetReported(matchId, rivals);
  if (left.length === 0) return h('p.muted.small', null, 'You have reported this match.');
  const label = rivals.length === 1 ? `Report your ${whom}` : 'Report a player';
  const report = () =>
    askToReport(matchId, left, {
      categories: CATEGORIES,
      whatFollows: `An operator will see your report and every move of this match. Your ${whom} is not told.`,
      send,
      onBlock: refresh,
    });
  return button(label, report, { class: 'quiet' });
}

/**
 * @param {string} id The match's or the pool's.
 * @param {Rival[]} rivals Whom it may be about.
 * @param {{categories: [ReportCategory, string][], whatFollows: string, send: Send, onBlock?: () => unknown}} form
 */
export function askToReport(id, rivals, { categories, whatFollows, send, onBlock }) {
  const isChoice = rivals.length > 1;
  ask(isChoice ? 'Report a player?' : `Report ${isolated(rivals[0].displayName)}?`, {
    inputs: () => [
      isChoice &&
        select(
          'Who',
          'uid',
          rivals.map(({ uid, displayName }) => [uid ?? '', displayName]),
        ),
      select('What happened', 'category', categories),
      field('Anything to add (optional)', { name: 'reason', maxlength: 500, required: false }),
      checkbox('Block them too', 'block'),
    ],
    consequences: (fields) => [whatFollows, 'block' in fields && WHAT_A_BLOCK_DOES],
    verb: (fields) => ('block' in fields ? 'Report and block' : 'Send the report'),
    refusals: { RESOURCE_EXHAUSTED: 'You have sent as many reports as one day allows. Try again tomorrow.' },
    async submit(fields) {
      const category = /** @type {ReportCategory} */ (fields.category);
      const uid = fields.uid ?? rivals[0].uid ?? undefined;
      const { filing } = await send({ uid, category, reason: fields.reason.trim() || undefined });
      reported.add(`${id} ${uid}`);
      if (!uid || !('block' in fields)) return ANSWERS[filing];
      const outcome = await block(uid);
      onBlock?.();
      return `${ANSWERS[filing]} ${outcome}`;
    },
  });
}

/**
 * The report stands whatever comes of this, so a failure is only put in words.
 * @param {string} uid
 */
async function block(uid) {
  try {
    await parlor.people.block(uid);
    return 'They are blocked.';
  } catch (error) {
    return `The block failed. ${explain(error)}`;
  } finally {
    void changed(...BLOCK_CHANGES);
  }
}
