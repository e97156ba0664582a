/** @import { Game, GameStatus, Parlor } from '../../client/src/index.js' */
import { action } from '../ui/action.js';
import { h } from '../ui/dom.js';
import { confirm, toast } from '../ui/feedback.js';
import { field, select } from '../ui/fields.js';
import { capitalised } from '../ui/format.js';
import { name } from '../ui/widgets.js';
import { localInput } from './entry.js';

const STATUSES = ['scheduled', 'live', 'final', 'postponed', 'cancelled'];

/**
 * @param {Parlor} operator
 * @param {() => Promise<unknown>} reload
 */
export function scoreForm(operator, reload) {
  const saving = action();

  /** @param {Game} game */
  return (game) => {
    const overtimes = Array.from(
      { length: Math.max(game.home.length - 5, 0) },
      (_, index) => `OT${index + 2}`,
    );
    const periods = ['Q1', 'Q2', 'Q3', 'Q4', 'OT', ...overtimes];
    const start = localInput(Date.parse(game.startTime));

    /** @param {Record<string, string>} fields */
    const save = async (fields) => {
      const status = /** @type {GameStatus} */ (fields.status);
      const final = 'Every board on it is refunded. This is final.';
      if (status === 'cancelled' && !(await confirm('Cancel this game?', final, 'Cancel and refund'))) return;
      const entered =
        periods
          .map((period) => Boolean(fields[`home${period}`] || fields[`away${period}`]))
          .lastIndexOf(true) + 1;
      const periodsCompleted = status === 'final' ? Math.max(entered, 4) : Number(fields.completed);
      /** @param {string} side */
      const points = (side) =>
        periods.slice(0, Math.max(entered, periodsCompleted)).map((period) => Number(fields[side + period]));
      await operator.admin.setScore(game.gameId, {
        status,
        periodsCompleted,
        home: points('home'),
        away: points('away'),
        ...(fields.start !== start && { startTime: new Date(fields.start).toISOString() }),
      });
      toast('Score saved.');
      await reload();
    };

    /** @param {'home' | 'away'} side */
    const line = (side) =>
      h(
        'tr',
        null,
        h('th', { scope: 'row' }, name(game[`${side}Team`])),
        periods.map((period, index) =>
          h(
            'td',
            null,
            h('input', {
              type: 'number',
              min: 0,
              name: side + period,
              value: game[side][index],
              'aria-label': `${capitalised(side)} ${period}`,
            }),
          ),
        ),
      );

    return saving.form(
      save,
      h(
        'table.line-score',
        null,
        h(
          'thead',
          null,
          h(
            'tr',
            null,
            ['Points', ...periods].map((period) => h('th', { scope: 'col' }, period)),
          ),
        ),
        h('tbody', null, line('away'), line('home')),
      ),
      h(
        'div.fields',
        null,
        select(
          'Status',
          'status',
          STATUSES.map((status) => [status, capitalised(status)]),
          game.status,
        ),
        field('Periods completed', {
          name: 'completed',
          type: 'number',
          min: 0,
          max: periods.length,
          value: game.periodsCompleted,
        }),
      ),
      field('Kick-off, in your time zone', { name: 'start', type: 'datetime-local', value: start }),
      h('p.muted.small', null, 'A completed period pays once its score has stood for two minutes.'),
      saving.submit('Save the score'),
    );
  };
}
