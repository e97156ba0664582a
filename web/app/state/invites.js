/** @import { Resource, Spec } from './resource.js' */
import { nullIfNotFound } from './resource.js';
import { resource } from './store.js';

/**
 * What a code invites to, or null if it leads nowhere. Each look at such a code counts as a guess, so it gets only one.
 * @template {{isOpen: boolean, expiresAt?: string | null}} Invite
 * @param {string} key
 * @param {() => Promise<Invite>} preview
 * @returns {Resource<Invite | null>}
 */
export function invite(key, preview) {
  /** @type {Spec<Invite | null>} */
  const spec = {
    unsaved: true,
    load: async () => (resource(key, spec).known === null ? null : preview().catch(nullIfNotFound)),
    pollMs: (found) => Boolean(found?.isOpen) && 10_000,
    changesAt: (found) => [found?.expiresAt],
  };
  return resource(key, spec);
}
