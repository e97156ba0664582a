/** @import { Child } from '../ui/dom.js' */
import { h } from '../ui/dom.js';

/** @type {(game: string, kind: string, ...buttons: Child[]) => Child} */
export const matchHead = (game, kind, ...buttons) =>
  h('header.match-head', null, h('h1', null, game, ' ', h('small', null, kind)), buttons);
