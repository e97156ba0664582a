import assert from 'node:assert/strict';
import { resolve } from 'node:path';
import { test } from 'node:test';
import ts from 'typescript';

/**
 * What the compiler says of a program in this folder.
 * @param {string} source
 * @returns {string[]}
 */
function complaints(source) {
  const file = resolve(import.meta.dirname, 'program.ts');
  const options = {
    strict: true,
    allowJs: true,
    noEmit: true,
    types: [],
    target: ts.ScriptTarget.ES2022,
    module: ts.ModuleKind.NodeNext,
  };
  const host = ts.createCompilerHost(options);
  host.readFile = (name) => (resolve(name) === file ? source : ts.sys.readFile(name));
  const program = ts.createProgram([file], options, host);
  return ts.getPreEmitDiagnostics(program, program.getSourceFile(file)).map(({ start, messageText }) => {
    const line = source.split('\n')[source.slice(0, start).split('\n').length - 1];
    return `${line}\n${ts.flattenDiagnosticMessageText(messageText, '\n')}`;
  });
}

test('what client.md shows compiles', () => {
  const found = complaints(`
    import { Parlor, isOlder, paginate, verifyPoolDraw } from '../../client/src/index.js';
    import type { CodedError, ErrorDetails, Match, Push, Schemas, SocketMessage } from '../../client/src/index.js';

    const parlor = new Parlor({ origin: '', storage: localStorage, locks: navigator.locks, getToken: ({ forceRefresh }) => null });
    await parlor.auth.signIn({ displayName: 'Ann' });

    const { matchId, you, gameState } = await parlor.sudoku.practice({ difficulty: 'easy' });
    gameState?.board[you].indexOf(0);
    (await parlor.sudoku.sendMoves(matchId, [{ row: 0, col: 2, value: 5 }])).results[0].outcome satisfies string;
    for await (const match of paginate(parlor.sudoku.matches)) match.matchId satisfies string;
    const watcher = parlor.watchMatch(matchId, ({ match, board, pending, connection, error }) => {}, {
      onMove: ({ row, col, outcome }) => outcome === 'wrong' && row + col,
    });
    watcher.play({ row: 0, col: 2, value: 4 });
    watcher.stop();

    const game = { awayTeam: 'Herons', homeTeam: 'Foxes', startTime: '' };
    const { code, url } = await parlor.pools.create({ name: 'Third floor', game, priceCents: 500 });
    if (code === null) throw new Error("The host sees the code.");
    await parlor.pools.take(code, [9], { name: 'Gran' });
    parlor.watchPool(code, ({ view }) => view && [view.squares, view.leading, view.winners]);
    (await verifyPoolDraw(await parlor.pools.draw(code))).ok satisfies boolean;
    await parlor.pools.setScore(code, { status: 'live', periodsCompleted: 1, away: [3], home: [7] });

    await parlor.watchPuzzle('id', ({ view }) => view?.puzzle).refresh();
    await parlor.memory.move({ puzzleId: 'id', card1Id: 'a', card2Id: 'b', turnNumber: 1 });
    parlor.watchBoard('id', ({ view }) => view && [view.board, view.game, view.squares]);
    parlor.watchWallet(({ view }) => view?.balanceCents satisfies number | undefined);
    parlor.watchNotifications(({ message }) => message, { onConnect() {} });

    (match: Match): Schemas['MatchView'] => match;
    (match: Match, other: Match) => match.status === 'completed' && isOlder(match, other);
    (push: Push): SocketMessage => push;
    (error: CodedError<'SQUARES_TAKEN'>): ErrorDetails['SQUARES_TAKEN'] => error.details;
    // @ts-expect-error: the types have not decayed to \`any\`
    (match: Match): Schemas['Export'] => match;
  `);

  assert.deepEqual(found, []);
});

test('a turn-based game takes the types of its view and its action', () => {
  const found = complaints(`
    import type { Parlor } from '../../client/src/index.js';

    async (parlor: Parlor) => {
      const game = parlor.play<{ total: number }, { add: number }>('tally');
      (await game.create({ bots: 1, clock: { perTurnSeconds: 30 } })).state?.total satisfies number | undefined;
      const watcher = game.watch('id', ({ match }) => match?.legalActions[0].add satisfies number | undefined);
      await watcher.act({ add: 1 });
      // @ts-expect-error: that is another game's action
      await watcher.act({ column: 1 });
      // @ts-expect-error: without them, a view is unknown
      (await parlor.play('tally').match('id')).state.total;
    };
  `);

  assert.deepEqual(found, []);
});

test("an error's code tells the type of its details, and a push's type its fields", () => {
  const found = complaints(`
    import { isParlorError, type ErrorCode, type ParlorError, type Push, type Role } from '../../client/src/index.js';

    (error: unknown) => {
      if (!isParlorError(error)) return;
      switch (error.code) {
        case 'SQUARES_TAKEN':
          // @ts-expect-error: that is another code's
          error.details.neededCents;
          return error.details.indexes satisfies number[];
        case 'PERMISSION_DENIED':
          // @ts-expect-error: it does not always come
          error.details.role satisfies Role;
          return error.details.role satisfies Role | undefined;
        case 'UNAUTHENTICATED':
          return error.details.signedOut;
        case 'NETWORK':
          return error.transient;
      }
    };
    (error: ParlorError) => {
      if (!isParlorError(error, 'NOT_YOUR_TURN', 'STALE_TURN')) return error.message;
      // @ts-expect-error: only Memory Flip sends it
      error.details.turnNumber satisfies number;
      return error.details.turnNumber satisfies number | undefined;
    };
    // @ts-expect-error: there is no such code
    'SQUARE_TAKEN' satisfies ErrorCode;

    (push: Push) => push.type === 'wallet' && push.balanceCents + push.version;
    (push: Push) => push.type === 'board' && (push.boardId satisfies string);
    // @ts-expect-error: a pong is no push
    (push: Push) => push.type === 'pong';
  `);

  assert.deepEqual(found, []);
});
