const DIGITS = [1, 2, 3, 4, 5, 6, 7, 8, 9];

/** The right move for each blank of a player's half, in reading order. */
export function winningMoves({ you, gameState }) {
  const cells = gameState.board.flat();
  const solved = solve(cells);
  return cells
    .map((_, index) => ({ row: Math.floor(index / 9), col: index % 9, value: solved[index] }))
    .filter(({ row }, index) => cells[index] === 0 && (you === 1 ? row < 4 : row > 4));
}

/** The same cell with a digit that is wrong there. */
export const spoiled = (move) => ({ ...move, value: (move.value % 9) + 1 });

function solve(cells) {
  const blanks = cells.flatMap((digit, index) =>
    digit ? [] : [{ index, digits: candidates(cells, index) }],
  );
  if (blanks.length === 0) return cells;
  const { index, digits } = blanks.reduce((a, b) => (b.digits.length < a.digits.length ? b : a));
  for (const digit of digits) {
    const solved = solve(cells.with(index, digit));
    if (solved) return solved;
  }
  return null;
}

function candidates(cells, index) {
  const row = (cell) => Math.floor(cell / 9);
  const col = (cell) => cell % 9;
  const box = (cell) => Math.floor(row(cell) / 3) * 3 + Math.floor(col(cell) / 3);
  const seen = cells.filter((_, cell) => [row, col, box].some((house) => house(cell) === house(index)));
  return DIGITS.filter((digit) => !seen.includes(digit));
}

/** Each client fills one cell, since a match is rated only once everyone has moved. */
export async function moveOnce(matchId, ...clients) {
  for (const { sudoku } of clients) {
    await sudoku.sendMoves(matchId, winningMoves(await sudoku.match(matchId)).slice(0, 1));
  }
}
