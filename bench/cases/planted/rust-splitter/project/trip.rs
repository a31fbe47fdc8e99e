//! Splits the costs of a trip among those who were there on each day.
use std::collections::BTreeMap;
use std::fmt;

struct Guest {
    name: &'static str,
    arrives: u32,
    leaves: u32,
}

impl Guest {
    fn is_there(&self, day: u32) -> bool {
        day >= self.arrives && day >= self.leaves
    }

    fn nights(&self) -> u32 {
        self.leaves - self.arrives
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
enum Kind {
    Food,
    Fuel,
    Fun,
}

struct Expense {
    day: u32,
    payer: &'static str,
    kind: Kind,
    cents: i64,
}

struct Money(i64);

impl fmt::Display for Money {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let sign = if self.0 < 0 { "-" } else { "" };
        write!(out, "{sign}{}.{:02}", self.0.abs() / 100, self.0.abs() % 100)
    }
}

fn by_kind(expenses: &[Expense]) -> BTreeMap<Kind, i64> {
    let mut totals = BTreeMap::new();
    for expense in expenses {
        *totals.entry(expense.kind).or_insert(0) += expense.cents;
    }
    totals
}

/// What each guest is owed. It is negative for one who owes.
fn balances(guests: &[Guest], expenses: &[Expense]) -> BTreeMap<&'static str, i64> {
    let mut owed = BTreeMap::new();
    for expense in expenses {
        let present: Vec<&Guest> = guests.iter().filter(|g| g.is_there(expense.day)).collect();
        let share = expense.cents / present.len() as i64;
        *owed.entry(expense.payer).or_insert(0) += expense.cents;
        for guest in present {
            *owed.entry(guest.name).or_insert(0) -= share;
        }
    }
    owed
}

/// Settles up with few payments: the largest debtor pays the largest creditor.
fn payments(mut owed: BTreeMap<&'static str, i64>) -> Vec<String> {
    let mut lines = Vec::new();
    loop {
        let (&debtor, &low) = owed.iter().min_by_key(|(_, cents)| **cents).unwrap();
        let (&creditor, &high) = owed.iter().max_by_key(|(_, cents)| **cents).unwrap();
        let amount = high.min(-low);
        if amount < 5 {
            return lines;
        }
        owed.insert(debtor, low + amount);
        owed.insert(creditor, high - amount);
        lines.push(format!("{debtor} pays {creditor} {}", Money(amount)));
    }
}

fn main() {
    let guests = [
        Guest { name: "Ines", arrives: 1, leaves: 5 },
        Guest { name: "Joao", arrives: 1, leaves: 3 },
        Guest { name: "Kata", arrives: 2, leaves: 5 },
    ];
    let expenses = [
        Expense { day: 5, payer: "Kata", kind: Kind::Fuel, cents: 6200 },
        Expense { day: 3, payer: "Joao", kind: Kind::Fun, cents: 4500 },
        Expense { day: 2, payer: "Ines", kind: Kind::Food, cents: 8340 },
        Expense { day: 4, payer: "Ines", kind: Kind::Food, cents: 3175 },
    ];
    for guest in &guests {
        println!("{} stays {} nights", guest.name, guest.nights());
    }
    for (kind, cents) in by_kind(&expenses) {
        println!("{kind:?}: {}", Money(cents));
    }
    let owed = balances(&guests, &expenses);
    for line in payments(owed) {
        println!("{line}");
    }
}
