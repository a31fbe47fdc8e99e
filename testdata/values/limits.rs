mod limits {
    use std::time::Duration;

    pub fn total(seconds: u64, nanos: u32) -> u64 {
        let limit = Duration::new(seconds, nanos * 1000);
        limit.as_secs()
    }
}

fn main() {
    let longest = u64::MAX;
    println!("{}", limits::total(longest, 1_000_000));
}
