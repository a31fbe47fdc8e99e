struct Reader<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl std::fmt::Debug for Reader<'_> {
    fn fmt(&self, _: &mut std::fmt::Formatter) -> std::fmt::Result {
        todo!()
    }
}

macro_rules! take {
    ($reader:ident, $method:ident) => {
        $reader.$method()
    };
}

impl Reader<'_> {
    fn byte(&mut self) -> u8 {
        self.at += 1;
        self.bytes[self.at - 1]
    }

    fn digit(&mut self) -> u8 {
        let byte = take!(self, byte);
        byte - 48
    }
}

fn main() {
    let mut reader = Reader { bytes: b"4-", at: 0 };
    println!("{}{}", reader.digit(), reader.digit());
}
