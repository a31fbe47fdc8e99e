//! A small spreadsheet: formulas, dependency tracking and undo.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fmt::{self, Display};
use std::iter::Peekable;
use std::str::{Chars, FromStr};

const HISTORY_LIMIT: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Address {
    column: u8,
    row: u32,
}

impl Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", (b'A' + self.column) as char, self.row + 1)
    }
}

impl FromStr for Address {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let bad = || Error::Syntax(format!("'{text}' is not a cell"));
        let first = text.bytes().next().filter(u8::is_ascii_uppercase).ok_or_else(bad)?;
        let row: u32 = text[1..].parse().map_err(|_| bad())?;
        Ok(Address { column: first - b'A', row: row.checked_sub(1).ok_or_else(bad)? })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Error {
    Syntax(String),
    Cycle(Address),
    DivisionByZero,
}

#[derive(Clone, Debug)]
enum Formula {
    Number(f64),
    Cell(Address),
    Negate(Box<Formula>),
    Binary { operator: char, left: Box<Formula>, right: Box<Formula> },
}

impl Formula {
    /* Calls `visit` on each cell that the formula reads. /* Even twice. */ */
    fn each_input<F: FnMut(Address)>(&self, visit: &mut F) {
        match self {
            Formula::Number(_) => {}
            Formula::Cell(address) => visit(*address),
            Formula::Negate(inner) => inner.each_input(visit),
            Formula::Binary { left, right, .. } => {
                left.each_input(visit);
                right.each_input(visit);
            }
        }
    }
}

struct Parser<'a> {
    rest: Peekable<Chars<'a>>,
}

macro_rules! level {
    ($name:ident, $next:ident, $operators:pat) => {
        fn $name(&mut self) -> Result<Formula, Error> {
            let mut left = self.$next()?;
            while let Some(operator @ $operators) = self.peek() {
                self.rest.next();
                let right = Box::new(self.$next()?);
                left = Formula::Binary { operator, left: Box::new(left), right };
            }
            Ok(left)
        }
    };
}

impl<'a> Parser<'a> {
    fn peek(&mut self) -> Option<char> {
        while self.rest.next_if(|c| c.is_whitespace()).is_some() {}
        self.rest.peek().copied()
    }

    fn word(&mut self) -> String {
        std::iter::from_fn(|| self.rest.next_if(|c| c.is_alphanumeric() || *c == '.')).collect()
    }

    level!(sum, product, ('+' | '-'));
    level!(product, atom, ('*' | '/'));

    fn atom(&mut self) -> Result<Formula, Error> {
        match self.peek() {
            Some('(') => {
                self.rest.next();
                let inner = self.sum()?;
                match self.rest.next() {
                    Some(')') => Ok(inner),
                    other => Err(Error::Syntax(format!(r#"wanted ")", found {other:?}"#))),
                }
            }
            Some('-') => {
                self.rest.next();
                Ok(Formula::Negate(Box::new(self.atom()?)))
            }
            Some('0'..='9') => {
                let word = self.word();
                word.parse().map(Formula::Number).map_err(|_| Error::Syntax(word))
            }
            _ => self.word().parse().map(Formula::Cell),
        }
    }
}

pub trait Observer {
    fn changed(&mut self, address: Address, value: &Result<f64, Error>);
}

#[derive(Default)]
pub struct Sheet {
    formulas: BTreeMap<Address, Formula>,
    values: BTreeMap<Address, Result<f64, Error>>,
    readers: BTreeMap<Address, BTreeSet<Address>>,
    history: VecDeque<(Address, Option<Formula>)>,
    observers: Vec<Box<dyn Observer>>,
}

impl Sheet {
    pub fn set(&mut self, address: Address, text: &str) -> Result<(), Error> {
        let formula = Parser { rest: text.chars().peekable() }.sum()?;
        formula.each_input(&mut |input| {
            self.readers.entry(input).or_default().insert(address);
        });
        if self.history.len() == HISTORY_LIMIT {
            self.history.pop_front();
        }
        self.history.push_back((address, self.formulas.insert(address, formula)));
        self.refresh(address, &mut Vec::new())
    }

    pub fn undo(&mut self) -> Option<Address> {
        let (address, previous) = self.history.pop_back()?;
        match previous {
            Some(formula) => self.formulas.insert(address, formula),
            None => self.formulas.remove(&address),
        };
        self.refresh(address, &mut Vec::new()).ok().map(|()| address)
    }

    fn evaluate(&self, formula: &Formula) -> Result<f64, Error> {
        Ok(match formula {
            Formula::Number(value) => *value,
            Formula::Cell(address) => self.values.get(address).cloned().unwrap_or(Ok(0.0))?,
            Formula::Negate(inner) => -self.evaluate(inner)?,
            Formula::Binary { operator, left, right } => {
                let (a, b) = (self.evaluate(left)?, self.evaluate(right)?);
                match operator {
                    '+' => a + b,
                    '-' => a - b,
                    '*' => a * b,
                    _ if b == 0.0 => return Err(Error::DivisionByZero),
                    _ => a / b,
                }
            }
        })
    }

    fn refresh(&mut self, address: Address, trail: &mut Vec<Address>) -> Result<(), Error> {
        if trail.contains(&address) {
            return Err(Error::Cycle(address));
        }
        let value = self.formulas.get(&address).map_or(Ok(0.0), |formula| self.evaluate(formula));
        for observer in &mut self.observers {
            observer.changed(address, &value);
        }
        self.values.insert(address, value);
        trail.push(address);
        if let Some(readers) = self.readers.get(&address) {
            for reader in readers {
                self.refresh(*reader, trail)?;
            }
        }
        trail.pop();
        Ok(())
    }
}

impl Display for Sheet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.values.iter().try_for_each(|(address, value)| match value {
            Ok(number) => writeln!(f, "{address}\t{number:>10.2}"),
            Err(error) => writeln!(f, "{address}\t#{error:?}"),
        })
    }
}
