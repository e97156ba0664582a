//! The browser app and the JavaScript client, embedded.
