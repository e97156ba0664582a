import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

/** For each game, something of its screens, its styles, its picture and its pages in the console. */
const SIGNS = {
  sudoku: [
    'Fill yours before',
    '.sudoku-frame',
    '.art-sudoku',
    '.race{',
    'Top of the leaderboard',
    'on errors',
  ],
  squares: [
    'Half-time',
    'Your wallet"',
    '.line-score',
    '.television',
    '.art-squares',
    'Create a game in the past',
  ],
  memory: ['Love Point', '.playing-card', '.art-memory', 'None with a present partner'],
  'four-in-a-row': ['Drop your discs', '.art-discs'],
  goofspiel: ['Thirteen cards', '.art-bids'],
  spades: ['bid your tricks', '.art-spades'],
};

/** @type {(part: string) => string} */
const script = (part) => readFileSync(new URL(`../../app/dist/${part}.js`, import.meta.url), 'utf8');

for (const [game, signs] of Object.entries(SIGNS)) {
  test(`${game} is in its own part of the bundle, and in neither the core nor another game's`, () => {
    for (const sign of signs) {
      const holders = ['core', ...Object.keys(SIGNS)].filter((part) => script(part).includes(sign));
      assert.deepEqual(holders, [game], sign);
    }
  });
}
