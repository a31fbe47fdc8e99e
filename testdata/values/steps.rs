#[derive(Clone, Copy)]
enum Step { Stay, Skip(usize) }

fn main() {
    let steps = vec![Step::Stay, Step::Skip(5)];
    let next = steps.iter().map(|step| match *step {
        Step::Skip(by) => steps[by],
        Step::Stay => Step::Stay,
    });
    println!("{}", next.collect::<Vec<_>>().len());
}
