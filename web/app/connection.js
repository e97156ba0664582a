import { Parlor } from '../client/src/index.js';
import { local } from './storage.js';

/** The app's client, for the deployment that served it. */
export const parlor = new Parlor({ origin: location.origin, storage: local });
