/**
 * Decides what needs the player now, across all games. The most pressing thing has a place of its own in the
 * header of every page, so that it covers no control and moves none.
 */
/** @import { Child } from '../ui/dom.js' */
/** @import { Need } from '../ui/needs.js' */
import { network } from '../connection.js';
import { needsInPlay } from '../play/needs.js';
import { now } from '../state/clock.js';
import { isOutdated } from '../state/deployment.js';
import { parts } from '../state/parts.js';
import { isBehind } from '../state/store.js';
import { isLasting } from '../storage.js';
import { h } from '../ui/dom.js';
import { currentToast, dialog } from '../ui/feedback.js';
import { countdown, plural, total } from '../ui/format.js';
import { KINDS, takeRaised } from '../ui/needs.js';
import { button, linkButton } from '../ui/widgets.js';

/** With this little left, a match that waits for the player comes before all but a claim. */
const ABOUT_TO_RUN_OUT_MS = 30_000;
/** With this little left, a turn cannot wait for the next visit. */
const SOON_MS = 15 * 60_000;

/** @type {Partial<Record<Need['kind'], string>>} */
const TONES = { claim: 'bad', clock: 'bad', offline: 'bad', problem: 'bad', news: 'news', info: 'info' };

/** @type {Need[]} As of the last draw, the most pressing first. */
let needs = [];

/** @type {(need: Need) => number} */
const timeLeft = ({ until }) => (until ? Date.parse(until) - now() : Number.MAX_SAFE_INTEGER);

/** @type {(need: Need) => Need} */
function escalated(need) {
  if (need.kind !== 'turn' && need.kind !== 'live') return need;
  if (timeLeft(need) < ABOUT_TO_RUN_OUT_MS) return { ...need, kind: 'clock' };
  return timeLeft(need) < SOON_MS ? { ...need, kind: 'live' } : need;
}

/** @returns {Need | false} */
function connection() {
  if (network.reachable)
    return isBehind() && { kind: 'offline', text: 'Parlor is having trouble. This is what it last said.' };
  const unsent = total(parts.map((part) => part.unsentMoves?.() ?? 0));
  const rest =
    unsent > 0
      ? `${plural(unsent, 'move')} will be sent later, if the match is still on.`
      : 'This is what Parlor last knew.';
  return { kind: 'offline', text: `You are offline. ${rest}` };
}

/** @returns {Need | false} */
const release = () =>
  isOutdated() && {
    kind: 'info',
    text: 'A new version of Parlor is ready.',
    button: button('Reload', () => location.reload()),
  };

/** @returns {Need | false} */
const storage = () =>
  !isLasting() && {
    kind: 'info',
    text: 'This browser blocks storage, so closing the tab loses your account.',
    link: ['Keep it', '#/device'],
  };

function gather() {
  const ofPage = takeRaised();
  const ofGames = [...parts.flatMap((part) => part.needs?.() ?? []), ...needsInPlay()];
  // A match says better what being offline means for it.
  const ofApp = [!ofPage.some(({ kind }) => kind === 'offline') && connection(), release(), storage()];
  return [...ofPage, ...ofApp, ...ofGames]
    .filter((need) => !!need)
    .filter(({ link }) => link?.[1] !== location.hash);
}

/**
 * Call it after the page's view, which may raise needs of its own.
 * @param {boolean} hasPlayer Without one there are only toasts.
 * @returns {Child}
 */
export function attention(hasPlayer) {
  needs = [currentToast(), ...(hasPlayer ? gather() : [])]
    .filter((need) => !!need)
    .map(escalated)
    .sort((a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind) || timeLeft(a) - timeLeft(b));
  const others = needs.length - 1;
  const more =
    others > 0 &&
    button(`+${others}`, listAll, { class: 'more', 'aria-label': `+${others}: show all notices` });
  return h('div.attention', { 'aria-live': 'polite' }, needs.length > 0 && notice(needs[0], more));
}

/** Whether a tab in the background should say that it is wanted. */
export const isWanted = () => needs.some(({ kind }) => ['claim', 'clock', 'live', 'turn'].includes(kind));

/** @type {(need: Need, more?: Child) => Child} */
function notice(need, more) {
  const { kind, link } = need;
  const tone = TONES[kind] ?? 'gold';
  return h(
    'div.banner.notice',
    { class: tone, key: kind },
    // The header cuts a long text short, and the list has it whole.
    h('p', { role: kind === 'problem' && 'alert', onclick: listAll }, withDeadline(need)),
    link ? linkButton(link[0], link[1], tone === 'info' ? undefined : 'primary') : need.button,
    more,
  );
}

/** @type {(need: Need) => Child} A countdown goes first, where it is never cut off. */
function withDeadline(need) {
  if (!need.until) return need.text;
  const left = h('strong.figure', { role: 'timer', 'aria-live': 'off' }, countdown(timeLeft(need)));
  return [left, ' ', need.text];
}

function listAll() {
  if (document.querySelector('dialog')) return;
  /** @param {() => void} close */
  const view = (close) => [needs.map((need) => notice(need)), button('Close', () => close())];
  void dialog('Notices', view, () => needs.length > 0);
}
