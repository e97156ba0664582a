import './styles/index.css';
import { guardSignInLinks } from './account/sign-in-link.js';
import { applyTheme } from './account/theme.js';
import { enableOffline } from './offline.js';
import { frame } from './shell/frame.js';
import { mount } from './ui/dom.js';

guardSignInLinks();
applyTheme();
addEventListener('storage', () => applyTheme());

// Links to invites and pools are paths, so that phones can hand them to the native app. Every other route is a hash.
if (/^\/((play\/)?join|pools)\//.test(location.pathname)) {
  history.replaceState(null, '', `/${location.hash || `#${location.pathname}`}`);
}

// The games' parts come later in the same script, and the first draw needs them.
queueMicrotask(() => mount(/** @type {HTMLElement} */ (document.getElementById('app')), frame()));
enableOffline();
