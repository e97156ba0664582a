/** The frame of a visit that starts at a spectators' link. Nobody is signed in, and no guest is made. */
import { parlor } from '../connection.js';
import watch from '../play/watch.js';
import { afterDraw, h } from '../ui/dom.js';
import { brand, nameWindow } from './frame.js';

/** The code in the address, if that is a spectators' link. It may end in a message's full stop. */
export const spectatedCode = () => /^#\/play\/watch\/([\w-]+)/.exec(location.hash)?.[1];

/** @param {string} code */
export function spectatorFrame(code) {
  const page = watch({ id: code, signal: new AbortController().signal });
  afterDraw(nameWindow);
  // Every other page needs a player.
  addEventListener('hashchange', () => location.reload());
  addEventListener('online', () => parlor.wake());
  return () => [h('header.top', null, brand()), h('main', { tabindex: -1 }, h('div.page', null, page()))];
}
