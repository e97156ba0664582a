/**
 * What each of Parlor's games adds to the app. The core imports no game: a game's `part.js` adds
 * itself here, if the app was built with it.
 */
/** @import { Account, DayStats, FairPlayReport, InboxItem, Parlor, Push, Transaction } from '../../client/src/index.js' */
/** @import { Section } from '../operator/navigation.js' */
/** @import { Measure, Queue } from '../operator/overview.js' */
/** @import { Cover } from '../play/covers.js' */
/** @import { Page } from '../shell/navigation.js' */
/** @import { Child } from '../ui/dom.js' */
/** @import { Need } from '../ui/needs.js' */
/** @import { Sentences } from '../ui/sentences.js' */
/** @import { Sought } from './search.js' */

/**
 * @typedef {object} Part
 * @property {string} game Its word in the `Games` parameter, and its topic in the store.
 * @property {Cover} cover
 * @property {string} [name] Only for a game with screens of its own. The server names the turn-based games.
 * @property {string[]} [sections] Where its pages are, besides `#/GAME`.
 * @property {Record<string, Page>} [routes] Its pages, and those that it adds to the console.
 * @property {() => Promise<void>} [playNow] For the home page's first button.
 * @property {() => Need[]} [needs] What waits for the player, on any page.
 * @property {() => number} [unsentMoves]
 * @property {(push: Push) => void} [onPush]
 * @property {() => void} [onConnect] The socket has opened.
 * @property {(matchId: string, sought: Sought) => void} [onMatchFound] A ranked search has ended in a match.
 * @property {Sentences} [sentences] For the error codes that only it sends.
 * @property {News} [news]
 * @property {ProfilePart} [profile]
 * @property {ConsolePart} [console]
 */

/**
 * @typedef {object} News
 * @property {(item: InboxItem) => boolean} owns
 * @property {(item: InboxItem) => string | null} subject The page that one of its notifications is about.
 * @property {(item: InboxItem) => Child} [note] Goes before the time, in the inbox.
 * @property {string[]} [quiet] The types that need no toast, since the game shows them itself.
 */

/**
 * @typedef {object} ProfilePart
 * @property {() => Child} [lead] Goes under the player's name.
 * @property {() => Child} [link]
 * @property {() => Promise<Child[]>} losses What deleting the account would do, read afresh.
 * @property {(client: Parlor) => Promise<Holdings>} holdings What would be lost with that client's account.
 */

/**
 * @typedef {object} Holdings
 * @property {(string | false)[]} [things] Such as "$50.00".
 * @property {number} [matches] How many are running.
 */

/**
 * @typedef {object} ConsolePart
 * @property {() => Section | false} [section]
 * @property {() => Measure[]} [measures] For the overview.
 * @property {(day: DayStats) => string | false} [played] Its share of a day's games.
 * @property {Queue} [queue] What waits for an operator.
 * @property {() => Child} [suggestions] Players to open, before a search.
 * @property {(player: Account) => Child} [figures] For the top of a player's page.
 * @property {(player: Account) => Child} [history] Cards for a player's page.
 * @property {Wallet} [wallet]
 * @property {(player: Account) => Account['onlineStats']} [rating] For a rated game with screens of its own.
 * @property {(player: Account) => Child[]} [suspending] What a suspension would do.
 * @property {(player: Account) => Child[]} [deleting] What deleting the account would do.
 * @property {(report: FairPlayReport) => Child} [evidence]
 * @property {(report: FairPlayReport, signal: AbortSignal) => (() => Child) | null} [review] The match that a report is about.
 * @property {Record<string, (id: string) => Child>} [logSubjects] By their type.
 * @property {Record<string, (subject: Child, details: any) => Child>} [logActions] What follows the operator's name.
 */

/**
 * @typedef {object} Wallet
 * @property {(player: Account) => boolean} isShown Even while it is empty.
 * @property {(line: Transaction) => Child} ledgerRow
 */

/** @type {Part[]} */
export const parts = [];

/** The parts that add to the console. */
export const consoleParts = () => parts.flatMap((part) => part.console ?? []);

/** What a game that uses wallets says of them, if the app has one. */
export const consoleWallet = () => consoleParts().find(({ wallet }) => wallet)?.wallet;
