struct Stock {
    items: Vec<(&'static str, u32)>,
}

impl Stock {
    fn add(&mut self, name: &'static str, price: u32) {
        self.items.push((name, price));
    }

    fn retire(&mut self, name: &str) {
        self.items.retain(|item| item.0 != name);
    }

    fn price(&self, name: &str) -> u32 {
        self.items.iter().find(|item| item.0 == name).unwrap().1
    }
}

fn bill(stock: &Stock, order: &[&str]) -> u32 {
    order.iter().map(|name| stock.price(name)).sum()
}

fn main() {
    let mut stock = Stock { items: Vec::new() };
    stock.add("pen", 2);
    stock.add("ink", 7);
    stock.add("pad", 4);
    stock.retire("pad");
    stock.retire("ink");
    println!("{}", bill(&stock, &["pen", "ink"]));
}
