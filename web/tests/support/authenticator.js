import { createHash, generateKeyPairSync, randomBytes, sign } from 'node:crypto';

const [PRESENT_AND_VERIFIED, HAS_CREDENTIAL] = [0x05, 0x40];

const sha256 = (data) => createHash('sha256').update(data).digest();
const hex = (text) => Buffer.from(text, 'hex');
const text = (bytes) => Buffer.from(bytes).toString('base64url');

/** In CBOR, for lengths up to 255. */
const cborText = (word) => Buffer.concat([Buffer.of(0x60 + word.length), Buffer.from(word)]);
const cborBytes = (bytes) => Buffer.concat([Buffer.of(0x58, bytes.length), bytes]);

/** A phone that holds one passkey, with the `create` and `get` that a native app would pass. */
export function fakePhone(origin) {
  const { publicKey, privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  const id = randomBytes(16);
  let userHandle;

  const clientData = (type, { challenge }) => Buffer.from(JSON.stringify({ type, challenge, origin }));
  const header = (rpId, flags) => Buffer.concat([sha256(rpId), Buffer.of(flags, 0, 0, 0, 0)]);
  const credential = (response) => ({ id: text(id), rawId: text(id), type: 'public-key', response });

  return {
    async create(options) {
      userHandle = options.user.id;
      const { x, y } = publicKey.export({ format: 'jwk' });
      const coseKey = [
        hex('a501020326200121'),
        cborBytes(Buffer.from(x, 'base64url')),
        hex('22'),
        cborBytes(Buffer.from(y, 'base64url')),
      ];
      const data = [
        header(options.rp.id, PRESENT_AND_VERIFIED | HAS_CREDENTIAL),
        Buffer.alloc(16),
        Buffer.of(0, id.length),
        id,
        ...coseKey,
      ];
      const attestation = [
        hex('a3'),
        ...[cborText('fmt'), cborText('none')],
        ...[cborText('attStmt'), hex('a0')],
        ...[cborText('authData'), cborBytes(Buffer.concat(data))],
      ];
      return credential({
        clientDataJSON: text(clientData('webauthn.create', options)),
        attestationObject: text(Buffer.concat(attestation)),
      });
    },

    async get(options) {
      const client = clientData('webauthn.get', options);
      const data = header(options.rpId, PRESENT_AND_VERIFIED);
      return credential({
        clientDataJSON: text(client),
        authenticatorData: text(data),
        signature: text(sign('sha256', Buffer.concat([data, sha256(client)]), privateKey)),
        userHandle,
      });
    },
  };
}
