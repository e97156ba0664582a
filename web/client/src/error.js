/** @import { CodedError, ErrorCode, GameErrorCode } from './types/errors.js' */

/** Every failure of a call: a refusal by the server, or no answer at all. */
export class ParlorError extends Error {
  /**
   * @param {string} code
   * @param {string} message
   * @param {{httpStatus?: number, details?: Record<string, unknown>, retryAfterMs?: number, cause?: unknown}} [facts]
   */
  constructor(code, message, { httpStatus = 0, details = {}, retryAfterMs = 0, cause } = {}) {
    super(message, cause === undefined ? undefined : { cause });
    this.name = 'ParlorError';
    /** Stable, such as `SQUARES_TAKEN`. `NETWORK` means no answer, `STORAGE` that the app's storage failed, `PASSKEY` that the device's passkeys did, and `CANCELLED` a cancelled search or prompt. */
    this.code = code;
    /** 0 when nothing answered. */
    this.httpStatus = httpStatus;
    /** The refusal's other fields, such as `indexes`. */
    this.details = details;
    /** How long the server asked the caller to wait; 0 if it did not. */
    this.retryAfterMs = retryAfterMs;
  }

  /** Whether the same call may succeed later, as opposed to having been refused. */
  get transient() {
    return (
      this.code === 'NETWORK' || this.code === 'STORAGE' || this.httpStatus === 429 || this.httpStatus >= 500
    );
  }
}

/**
 * Whether `error` is a `ParlorError`, with one of `codes` if any are given. It types the details by the code.
 * A code may be a game's own.
 * @template {ErrorCode | GameErrorCode} [Code=ErrorCode]
 * @param {unknown} error
 * @param {Code[]} codes
 * @returns {error is CodedError<Code>}
 */
export function isParlorError(error, ...codes) {
  return error instanceof ParlorError && (codes.length === 0 || codes.some((code) => code === error.code));
}

/** Codes for answers that come from a gateway or proxy, and so carry none of their own. */
const GATEWAY_CODES = new Map([
  [401, 'UNAUTHENTICATED'],
  [403, 'PERMISSION_DENIED'],
  [404, 'NOT_FOUND'],
  [429, 'RESOURCE_EXHAUSTED'],
]);

/**
 * Reads either envelope: the callables' and the one under `/api`.
 * @param {Response} response
 * @param {any} body
 */
export function refusal(response, body) {
  const httpStatus = response.status;
  const retryAfterMs = (Number(response.headers.get('Retry-After')) || 0) * 1000;
  const callable = typeof body?.error?.status === 'string' ? body.error : null;
  const fields = callable
    ? { error: callable.details?.code ?? callable.status, message: callable.message, ...callable.details }
    : { ...body };
  const code =
    typeof fields.error === 'string'
      ? fields.error
      : (GATEWAY_CODES.get(httpStatus) ?? (httpStatus >= 500 ? 'UNAVAILABLE' : 'INVALID_ARGUMENT'));
  // A gate in front of Parlor says nothing of the player's own token.
  if (httpStatus === 401 && typeof fields.error !== 'string') fields.fromProxy = true;
  const message = fields.message ?? `The server answered ${httpStatus}.`;
  for (const name of ['success', 'error', 'code', 'message']) delete fields[name];
  return new ParlorError(code, message, { httpStatus, details: fields, retryAfterMs });
}

/**
 * A token provider throws its own errors. Watchers treat those like a lost connection.
 * @param {unknown} error
 */
export function asParlorError(error) {
  if (error instanceof ParlorError) return error;
  return new ParlorError('NETWORK', error instanceof Error ? error.message : String(error), { cause: error });
}
