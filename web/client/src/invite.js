/**
 * Finds the match code in whatever a player typed, pasted or tapped: `k7m-2qx`,
 * `https://example.com/join/K7M2QX?from=chat`, `sudokuduo://join/K7M2QX`, or a message that holds such a link.
 * @param {string | null | undefined} text
 * @returns {string | null} The six-character code, or null if there is none.
 */
export function parseInvite(text) {
  if (typeof text !== 'string') return null;
  const linked = /\/join\/([a-z0-9]{3})(?:-|%20)?([a-z0-9]{3})(?![\w%-])/i.exec(text);
  const code = linked ? linked[1] + linked[2] : text.replace(/[\s\u2010-\u2015-]/g, '');
  return /^[a-z0-9]{6}$/i.test(code) ? code.toUpperCase() : null;
}
