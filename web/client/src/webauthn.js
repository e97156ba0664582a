/** The browser's passkeys, in WebAuthn's JSON forms. Browsers convert those themselves only since 2025. */
/** @import { Authenticator } from './types/players.js' */
import { ParlorError } from './error.js';

/** @type {(text: string) => Uint8Array} */
const decode = (text) =>
  Uint8Array.from(atob(text.replace(/-/g, '+').replace(/_/g, '/')), (byte) => byte.charCodeAt(0));

/** @type {(bytes: ArrayBuffer) => string} */
const encode = (bytes) =>
  btoa(String.fromCharCode(...new Uint8Array(bytes)))
    .replace(/\+/g, '-')
    .replace(/\//g, '_')
    .replace(/=/g, '');

/** @type {(named: {id: string}) => object} */
const withRawId = (named) => ({ ...named, id: decode(named.id) });

function browserCredentials() {
  if (globalThis.PublicKeyCredential) return navigator.credentials;
  throw new Error('Passkeys need a browser on HTTPS or localhost. Elsewhere, pass `create` or `get`.');
}

/** @type {(credential: PublicKeyCredential, response: object) => object} */
const asJson = (credential, response) => ({
  id: credential.id,
  rawId: encode(credential.rawId),
  type: credential.type,
  response: { clientDataJSON: encode(credential.response.clientDataJSON), ...response },
  clientExtensionResults: credential.getClientExtensionResults(),
});

/** @type {Authenticator} */
export async function createInBrowser(options) {
  const credentials = browserCredentials();
  const publicKey = {
    ...options,
    challenge: decode(options.challenge),
    user: withRawId(options.user),
    excludeCredentials: options.excludeCredentials?.map(withRawId),
  };
  const credential = /** @type {PublicKeyCredential} */ (await credentials.create({ publicKey }));
  const response = /** @type {AuthenticatorAttestationResponse} */ (credential.response);
  return asJson(credential, {
    attestationObject: encode(response.attestationObject),
    transports: response.getTransports?.(),
  });
}

/** @type {Authenticator} */
export async function getInBrowser(options) {
  const credentials = browserCredentials();
  const publicKey = {
    ...options,
    challenge: decode(options.challenge),
    allowCredentials: options.allowCredentials?.map(withRawId),
  };
  const credential = /** @type {PublicKeyCredential} */ (await credentials.get({ publicKey }));
  const response = /** @type {AuthenticatorAssertionResponse} */ (credential.response);
  return asJson(credential, {
    authenticatorData: encode(response.authenticatorData),
    signature: encode(response.signature),
    userHandle: response.userHandle ? encode(response.userHandle) : undefined,
  });
}

/**
 * Puts the server's challenge to the device, and gives what is to be sent back.
 * @param {{publicKey: unknown, ticket: string}} challenge
 * @param {Authenticator} authenticator
 */
export async function answer({ publicKey, ticket }, authenticator) {
  try {
    return { ticket, credential: await authenticator(publicKey) };
  } catch (cause) {
    const { name, message = String(cause) } = Object(cause);
    // A browser does not tell a closed prompt from a device that has no passkey.
    if (name === 'NotAllowedError' || name === 'AbortError')
      throw new ParlorError('CANCELLED', 'No passkey was chosen.', { cause });
    if (name === 'SecurityError')
      throw new ParlorError('FAILED_PRECONDITION', "This page is not on the passkeys' domain.", { cause });
    const details = name === 'InvalidStateError' ? { alreadyAdded: true } : {};
    throw new ParlorError('PASSKEY', `The device's passkeys failed: ${message}`, { details, cause });
  }
}
