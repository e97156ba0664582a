/** @import { Pool } from '../../client/src/index.js' */
import { parlor } from '../connection.js';
import { resource } from '../state/store.js';
import { action } from '../ui/action.js';
import { h } from '../ui/dom.js';

/** @param {string} poolId */
const choice = (poolId) => resource(`poolMute/${poolId}`, { load: () => parlor.pools.getMute(poolId) });

/** A member's switch for the pool's notifications. */
export function muteControl() {
  const muting = action();

  /** @param {Pool} pool */
  return ({ poolId, you, isHost }) => {
    const known = (you || isHost) && choice(poolId).value;
    if (!known) return null;
    const toggle = async () => choice(poolId).put(await parlor.pools.mute(poolId, !known.muted));
    return [
      known.muted && h('span', { role: 'status' }, 'You get no notifications from this pool.'),
      muting.button(known.muted ? 'Unmute this pool' : 'Mute this pool', toggle, { class: 'quiet' }),
      muting.problem(),
    ];
  };
}
