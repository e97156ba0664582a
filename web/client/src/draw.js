/** @import { Board, DrawCheck, Square } from './types/squares.js' */
import { ParlorError } from './error.js';

/**
 * Repeats a board's draw on this device from its revealed seed and its hundred owners.
 * @param {Pick<Board, 'drawSeed' | 'drawCommitment' | 'home_numbers' | 'away_numbers'>} board To prove the
 *   most, pass the `drawCommitment` that you saw before the draw.
 * @param {Pick<Square, 'index' | 'userID'>[]} squares
 * @param {(text: string) => Promise<string>} [sha256] Gives a hex digest; needed where there is no Web Crypto.
 * @returns {Promise<DrawCheck>}
 */
export async function verifyDraw(board, squares, sha256 = webCryptoSha256) {
  const seed = board.drawSeed;
  if (!seed) throw new ParlorError('FAILED_PRECONDITION', 'This board has not been drawn yet.');
  if (squares.length !== 100) {
    throw new ParlorError('INVALID_ARGUMENT', `squares must hold all 100 squares, not ${squares.length}.`);
  }
  const owners = [...squares]
    .sort((a, b) => a.index - b.index)
    .map((square) => square.userID)
    .join(',');

  /** @param {string} axis */
  const draw = async (axis) => {
    const lots = await Promise.all(
      [...'0123456789'].map(async (digit) => ({
        digit,
        lot: await sha256(`${seed}:${axis}:${digit}:${owners}`),
      })),
    );
    return lots.sort((a, b) => (a.lot < b.lot ? -1 : 1)).map(({ digit }) => digit);
  };

  const [commitment, home, away] = await Promise.all([sha256(seed), draw('home'), draw('away')]);
  const seedMatches = commitment === board.drawCommitment;
  const numbersMatch = `${home}` === `${board.home_numbers}` && `${away}` === `${board.away_numbers}`;
  return { ok: seedMatches && numbersMatch, seedMatches, numbersMatch, home, away };
}

/** @param {string} text */
async function webCryptoSha256(text) {
  if (!globalThis.crypto?.subtle) {
    throw new ParlorError('FAILED_PRECONDITION', 'Checking a draw needs Web Crypto (HTTPS or localhost).');
  }
  const digest = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(text));
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, '0')).join('');
}
