import { applyTheme } from './account/theme.js';
import { parlor } from './connection.js';
import { frame } from './shell/frame.js';
import { mount } from './ui/dom.js';

applyTheme();

// Invite links are paths, so that phones can hand them to the native app. Every other route is a hash.
if (location.pathname.startsWith('/join/')) {
  history.replaceState(null, '', `/${location.hash || `#${location.pathname}`}`);
}

for (const change of ['online', 'offline']) addEventListener(change, () => parlor.wake());
document.addEventListener('visibilitychange', () => document.hidden || parlor.wake());

mount(/** @type {HTMLElement} */ (document.getElementById('app')), frame());
