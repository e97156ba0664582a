/** The compiler judges what `parlor types` writes. */
import assert from 'node:assert/strict';
import { copyFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { paginate } from '../../client/src/index.js';
import { BINARY, startHost } from '../support/host.js';
import { WEB, newProject } from '../support/project.js';

const host = await startHost();
const project = await newProject();
after(() => Promise.all([host.stop(), project.remove()]));

/** @param {string} source */
async function compile(source) {
  await writeFile(join(project.folder, 'main.ts'), source);
  const flags = '--strict --noEmit --allowJs --target es2022 --module nodenext';
  await project.tsc(...flags.split(' '), 'main.ts');
}

test('every answer in a match of Spades has the generated types, which the client takes', async () => {
  await project.run(BINARY, ['types', '--out', 'games.d.ts']);
  const spades = (await host.player('Ann')).play('spades');
  let match = await spades.create({ bots: 3, settings: { hands: 1 } });
  const { matchId, settings } = match;
  const actions = [];
  while (match.status === 'active') {
    actions.push(...match.legalActions);
    match = await spades.act(matchId, { n: match.n, action: match.legalActions[0] });
  }
  const views = [];
  for await (const { state } of paginate((page) => spades.replay(matchId, page))) views.push(state);
  assert.equal(views.length, 56);

  await compile(`
    import type { Parlor } from ${JSON.stringify(join(WEB, 'client/src/index.js'))};
    import type { SpadesAction, SpadesSettings, SpadesView } from './games.js';

    const views: SpadesView[] = ${JSON.stringify(views)};
    const actions: SpadesAction[] = ${JSON.stringify(actions)};
    const settings: SpadesSettings[] = ${JSON.stringify([settings, (await spades.details()).settings])};

    async (parlor: Parlor) => {
      const spades = parlor.play<SpadesView, SpadesAction>('spades');
      const { matchId, n, state } = await spades.create({ bots: 3, settings: settings[0] });
      state?.lastTrick?.cards[0].card satisfies string | undefined;
      await spades.act(matchId, { n, action: { bid: 0 } });
      // @ts-expect-error: a bid is a number
      await spades.act(matchId, { n, action: { bid: 'nil' } });
      // @ts-expect-error: there is none before the first trick
      views[0].lastTrick.winner;
      // @ts-expect-error: there are two teams
      views[0].scores[2];
    };
  `);
});

test('Rust values of every ordinary shape have their types, and wrong values do not', async () => {
  await copyFile(join(WEB, '../tests/system/host/typescript/shapes.ts'), join(project.folder, 'shapes.ts'));

  const wrong = {
    AllExternal: ['Newtype', { Tuple: [1] }],
    AllInternal: [{ type: 'newtype' }, { type: 'other' }],
    AllAdjacent: [{ t: 'Tuple', c: { count: 1 } }],
    AllUntagged: ['Green', true],
    AllFlattened: [
      { own: true, t: 'Unit' },
      { own: true, x: 1 },
    ],
    AllOpen: [{ name: 1 }],
    AllTree: [{ branches: { a: { branches: 1 } } }],
    AllAction: [{ Lay: [{ rank: 1 }] }],
    "AllView['pile']": [['QS']],
    "AllContainers['by_colour']": [{ Green: 1 }],
    "AllContainers['unit']": [{}],
  };
  const lines = Object.entries(wrong).flatMap(([type, values]) =>
    values.map((value) => `check<Shapes.${type}>(\n// @ts-expect-error\n${JSON.stringify(value)});`),
  );

  await compile(`
    import type * as Shapes from './shapes.js';
    declare function check<T>(value: T): void;
    ${lines.join('\n')}
  `);
});
