//! A device that holds one passkey. It signs with `ring`, and so shares no code with the checks.

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use ring::{
    rand::SystemRandom,
    signature::{ECDSA_P256_SHA256_ASN1_SIGNING, EcdsaKeyPair, KeyPair},
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

const PRESENT_AND_VERIFIED: u8 = 0b0000_0101;
const HAS_KEY: u8 = 0b0100_0000;
/// CBOR for `{"fmt": "none", "attStmt": {}, "authData": ` and bytes whose length follows.
const ATTESTATION: &[u8] = b"\xa3\x63fmt\x64none\x67attStmt\xa0\x68authData\x58";
/// CBOR for a COSE key of ES256 on P-256, up to its x, and from there up to its y.
const BEFORE_X: &[u8] = b"\xa5\x01\x02\x03\x26\x20\x01\x21\x58\x20";
const BEFORE_Y: &[u8] = b"\x22\x58\x20";

/// Like a passkey that is synced between devices, it does not count its uses.
#[derive(Clone, Serialize, Deserialize)]
pub struct Authenticator {
    private_key: String,
}

impl Authenticator {
    /// One with a new key.
    pub fn generate() -> Self {
        let key =
            EcdsaKeyPair::generate_pkcs8(&ECDSA_P256_SHA256_ASN1_SIGNING, &SystemRandom::new());
        Self { private_key: hex::encode(key.expect("the system gives randomness")) }
    }

    /// The request that adds its passkey, from a page of `origin` that was given `options`.
    pub fn create(&self, options: &Value, origin: &str) -> Value {
        let key = self.key();
        let (x, y) = key.public_key().as_ref()[1..].split_at(32);
        let id = self.id();
        let head = device_data(&options["publicKey"]["rp"]["id"], PRESENT_AND_VERIFIED | HAS_KEY);
        let model = [0; 16];
        let id_length = [0, id.len() as u8];
        let data = [&head[..], &model, &id_length, &id, BEFORE_X, x, BEFORE_Y, y].concat();
        let response = json!({
            "clientDataJSON": encode(client_data("webauthn.create", options, origin)),
            "attestationObject": encode([ATTESTATION, &[data.len() as u8], &data].concat()),
        });
        self.answer(options, response)
    }

    /// The request that signs in with its passkey, from a page of `origin` that was given `options`.
    pub fn get(&self, options: &Value, origin: &str) -> Value {
        self.sign(options, &client_data("webauthn.get", options, origin))
    }

    /// Like [`Authenticator::get`], for a browser that says `client` of the page.
    pub fn sign(&self, options: &Value, client: &str) -> Value {
        let data = device_data(&options["publicKey"]["rpId"], PRESENT_AND_VERIFIED);
        let signed = [&data[..], &Sha256::digest(client)].concat();
        let signature = self.key().sign(&SystemRandom::new(), &signed);
        let response = json!({
            "clientDataJSON": encode(client),
            "authenticatorData": encode(data),
            "signature": encode(signature.expect("the system gives randomness")),
        });
        self.answer(options, response)
    }

    fn answer(&self, options: &Value, response: Value) -> Value {
        let id = encode(self.id());
        let credential = json!({"id": id, "rawId": id, "type": "public-key", "response": response});
        json!({"ticket": options["ticket"], "credential": credential})
    }

    fn id(&self) -> Vec<u8> {
        Sha256::digest(&self.private_key).to_vec()
    }

    fn key(&self) -> EcdsaKeyPair {
        let bytes = hex::decode(&self.private_key).unwrap_or_default();
        EcdsaKeyPair::from_pkcs8(&ECDSA_P256_SHA256_ASN1_SIGNING, &bytes, &SystemRandom::new())
            .expect("`generate` made the key")
    }
}

fn device_data(domain: &Value, flags: u8) -> Vec<u8> {
    let uses = [0; 4];
    [&Sha256::digest(domain.as_str().unwrap_or_default())[..], &[flags], &uses].concat()
}

fn client_data(kind: &str, options: &Value, origin: &str) -> String {
    json!({"type": kind, "challenge": options["publicKey"]["challenge"], "origin": origin})
        .to_string()
}

fn encode(bytes: impl AsRef<[u8]>) -> String {
    BASE64_URL_SAFE_NO_PAD.encode(bytes)
}
