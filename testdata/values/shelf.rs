use std::collections::HashMap;
struct Shelf { sizes: Vec<u8>, step: usize }

impl Shelf {
    fn at(&self, n: usize) -> u8 {
        let mut place = n * self.step;
        for i in 0..2 {
            place += i;
        }
        match place {
            0 => 0,
            other => { println!("{other}"); 1 }
        };
        self.sizes[place]
    }
}

fn main() {
    let shelf = Shelf { sizes: (1..4).collect(), step: 2 };
    let mut seen = HashMap::new();
    for n in [0, 3] {
        seen.insert(n, shelf.at(n));
    }
}
