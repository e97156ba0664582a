/**
 * A link that signs this browser in. Its secret is in the fragment, which no browser sends to a server: a device
 * code, or a refresh token in the links that people saved from 0.2.0.
 */
import { tab } from '../storage.js';

const START = '#/device/';
const PAGE = '#/sign-in';
const KEY = 'parlor:sign-in-link';

/** @type {(text: string) => string} Text that holds no link is taken for the secret itself. */
export const secretIn = (text) => /[\w-]+(\.[\w-]+)?/.exec(text.split(START)[1] ?? text)?.[0] ?? '';

/** @type {(secret: string) => boolean} */
export const isRefreshToken = (secret) => secret.includes('.');

/** The secret of the link that opened the sign-in page. It outlasts a reload, until it is answered. */
export const arrivedSecret = () => tab.getItem(KEY);

export const dropArrivedSecret = () => tab.removeItem(KEY);

/** Takes the secret out of the address and the tab's history, before anything else can read it there. */
export function guardSignInLinks() {
  const strip = () => {
    if (location.hash.startsWith(START)) {
      tab.setItem(KEY, secretIn(location.hash));
      history.replaceState(null, '', `/${PAGE}`);
    } else if (location.hash !== PAGE) {
      dropArrivedSecret();
    }
  };
  strip();
  addEventListener('hashchange', strip);
}
