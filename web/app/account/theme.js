import { local } from '../storage.js';

const KEY = 'parlor:theme';

/** `auto`, `light` or `dark`. */
export const theme = () => local.getItem(KEY) ?? 'auto';

/** @param {string} [chosen] */
export function applyTheme(chosen) {
  if (chosen) local.setItem(KEY, chosen);
  document.documentElement.dataset.theme = theme();
}
