//! Checked records, in the requests that will send them.

use parlor_core::import::{DOCUMENTS_PER_RECORD, RECORDS_PER_REQUEST};
use parlor_platform::http::BODY_LIMIT;
use serde_json::{Value, json};

use super::record::Record;

/// What a request's body has for its records, and a record for its documents.
const ROOM: usize = BODY_LIMIT - 64;
const ROOM_FOR_DOCUMENTS: usize = ROOM - 1024;

/// A record of a request. A player with many documents takes several, one after another.
pub struct Entry {
    pub line: usize,
    pub id: String,
    /// Whether it is the last for its player or couple.
    pub is_last: bool,
    pub json: String,
}

#[derive(Default)]
pub struct Batches(pub Vec<Vec<Entry>>);

impl Batches {
    pub fn add(&mut self, line: usize, Record { id, mut body, documents, .. }: Record) {
        let mut waiting = &documents[..];
        loop {
            let mut size = 0;
            let fitting = waiting.iter().take(DOCUMENTS_PER_RECORD).take_while(|document| {
                size += document.to_string().len() + 1;
                size <= ROOM_FOR_DOCUMENTS
            });
            let (these, rest) = waiting.split_at(fitting.count().max(1).min(waiting.len()));
            if !these.is_empty() {
                body["documents"] = Value::from(these);
            }
            let is_last = rest.is_empty();
            self.push(Entry { line, id: id.clone(), is_last, json: body.to_string() });
            if is_last {
                return;
            }
            (body, waiting) = (json!({"uid": id}), rest);
        }
    }

    fn push(&mut self, entry: Entry) {
        let size = |batch: &[Entry]| batch.iter().chain([&entry]).map(|it| it.json.len() + 1).sum();
        match self.0.last_mut().filter(|last| last.len() < RECORDS_PER_REQUEST) {
            Some(last) if ROOM >= size(last) => last.push(entry),
            _ => self.0.push(vec![entry]),
        }
    }
}
