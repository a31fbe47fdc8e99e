use super::Sink;
use crate::model::Movement;

#[derive(Debug, Default)]
pub struct Journal {
    entries: Vec<Movement>,
}

impl Journal {
    pub fn len(&self) -> usize {
        self.entries.len()
    }
}

impl Sink for Journal {
    fn record(&mut self, movement: Movement) {
        self.entries.push(movement);
    }
}
