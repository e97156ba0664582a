import assert from 'node:assert/strict';
import { test } from 'node:test';
import { parseInvite } from '../../client/src/index.js';

test('a code is found however it was typed, linked or forwarded', () => {
  for (const text of [
    'K7M2QX',
    ' k7m 2qx\n',
    'k7m–2qx',
    'sudokuduo://join/K7M2QX',
    'https://play.example/join/k7m-2qx/?from=chat#top',
    'Race me at Sudoku Duo! https://play.example/join/K7M2QX.',
  ]) {
    assert.equal(parseInvite(text), 'K7M2QX', text);
  }
});

test('anything else has no code', () => {
  for (const text of [
    '',
    'K7M2Q',
    'K7M2QXX',
    'K7M2Qß',
    'https://play.example/join/K7M2QXX',
    'https://play.example/K7M2QX',
    null,
    123456,
  ]) {
    assert.equal(parseInvite(text), null, text);
  }
});
