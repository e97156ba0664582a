/** @import { components } from '../../api.js' */
/** @import { ParlorError } from '../error.js' */

/** @typedef {components['schemas']} Schemas Every schema of the OpenAPI document, by its name there. */

/**
 * @typedef {object} ParlorOptions
 * @property {string} origin Where Parlor is, such as `http://127.0.0.1:8080`.
 * @property {KeyValueStorage | SecureStorage} [storage] Keeps the guest and unsent moves. Without it they last as long as the process.
 * @property {string} [storageName] What they are kept under; `origin` by default. When the backend moves, give its old origin.
 * @property {boolean} [cookie] For a page on Parlor's own origin: an HttpOnly cookie brings the guest back if `storage` is lost.
 * @property {TokenProvider} [getToken] Gives an outside ID token or an operator's token; null falls back to the guest.
 * @property {Locks} [locks] `navigator.locks`, so that tabs that share `storage` take turns to send its moves.
 * @property {typeof fetch} [fetch]
 * @property {SocketConstructor | null} [WebSocket] The global one by default. With none, watchers poll.
 */

/**
 * `localStorage` and React Native's `AsyncStorage` both fit.
 * @typedef {object} KeyValueStorage
 * @property {(key: string) => string | null | undefined | Promise<string | null | undefined>} getItem
 * @property {(key: string, value: string) => unknown} setItem
 * @property {(key: string) => unknown} removeItem
 */

/**
 * `expo-secure-store` fits.
 * @typedef {object} SecureStorage
 * @property {(key: string) => Promise<string | null>} getItemAsync
 * @property {(key: string, value: string) => Promise<unknown>} setItemAsync
 * @property {(key: string) => Promise<unknown>} deleteItemAsync
 */

/** @typedef {(uid: string | null, previous: string | null) => void} PlayerListener Null is nobody. */

/** @typedef {(request: {forceRefresh: boolean}) => string | null | undefined | Promise<string | null | undefined>} TokenProvider */

/**
 * @typedef {object} SocketLike
 * @property {(data: string) => void} send
 * @property {() => void} close
 * @property {((event: any) => void) | null} onopen
 * @property {((event: any) => void) | null} onmessage
 * @property {((event: any) => void) | null} onclose
 * @property {((event: any) => void) | null} onerror
 */

/** @typedef {new (url: string) => SocketLike} SocketConstructor */

/** @typedef {{request: (name: string, task: () => Promise<any>) => Promise<any>}} Locks */

/**
 * A view that the app kept, for a watcher to show until the server answers.
 * @template View
 * @typedef {object} Known
 * @property {View} view
 * @property {number} receivedAt When it arrived, by this device's clock.
 */

/** @typedef {{limit?: number, cursor?: string | null}} PageOptions */

/**
 * @template T
 * @typedef {{items: T[], cursor: string | null}} Page
 */

/** @typedef {Pick<Schemas['MatchView'], 'version' | 'refreshAt' | 'serverTime'>} Versioned */

/** @typedef {'live' | 'polling' | 'offline'} Connection */

/**
 * @template View
 * @typedef {object} WatchState
 * @property {View | null} view Null until the first answer.
 * @property {Connection} connection
 * @property {ParlorError | null} error Why the latest read failed. After a refusal, reads wait for `refresh()`.
 */

export {};
