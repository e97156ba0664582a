import './styles/index.css';
import { farewell } from './account/farewell.js';
import { notedDeparture } from './account/player.js';
import { guardSignInLinks } from './account/sign-in-link.js';
import { applyTheme } from './account/theme.js';
import { enableOffline } from './offline.js';
import { frame } from './shell/frame.js';
import { spectatedCode, spectatorFrame } from './shell/spectator-frame.js';
import { mount } from './ui/dom.js';

// Every route is a hash. Invites and pools are paths, so that phones can hand them to the native app,
// and a person may type any other route as one.
const path = location.pathname
  .replace(/^\/index\.html$/, '/')
  .replace(/^\/\w+/, (word) => word.toLowerCase());
if (location.pathname !== '/') history.replaceState(null, '', `/${location.hash || `#${path}`}`);

applyTheme();
addEventListener('storage', () => applyTheme());

guardSignInLinks();
const departure = notedDeparture();

function firstView() {
  const code = spectatedCode();
  if (code) return spectatorFrame(code);
  return departure ? farewell(departure) : frame();
}

// The games' parts come later in the same script, and the first draw needs them.
queueMicrotask(() => mount(/** @type {HTMLElement} */ (document.getElementById('app')), firstView()));
enableOffline();
