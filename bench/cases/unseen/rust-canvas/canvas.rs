//! Draws a table of text in a terminal of a given width.

#[derive(Clone, Copy)]
enum Width {
    Fixed(usize),
    Share(usize),
}

struct Column {
    title: &'static str,
    width: Width,
}

struct Layout {
    widths: Vec<usize>,
}

const GUTTER: usize = 3;

impl Layout {
    fn solve(columns: &[Column], screen: usize) -> Layout {
        let mut spare = screen.saturating_sub(GUTTER * columns.len());
        let mut shares = 0;
        for column in columns {
            match column.width {
                Width::Fixed(n) => spare = spare.saturating_sub(n + GUTTER),
                Width::Share(n) => shares += n,
            }
        }
        let widths = columns
            .iter()
            .map(|c| match c.width {
                Width::Fixed(n) => n,
                Width::Share(n) => spare * n / shares,
            })
            .collect();
        Layout { widths }
    }
}

trait Fit {
    fn lines(&self, text: &str, width: usize) -> Vec<String>;
}

struct Wrap;

impl Fit for Wrap {
    fn lines(&self, text: &str, width: usize) -> Vec<String> {
        let letters: Vec<char> = text.chars().collect();
        letters.chunks(width).map(|part| part.iter().collect()).collect()
    }
}

struct Table {
    layout: Layout,
    fit: Box<dyn Fit>,
    out: String,
}

impl Table {
    fn new(columns: &[Column], screen: usize) -> Self {
        let layout = Layout::solve(columns, screen);
        let mut table = Table { layout, fit: Box::new(Wrap), out: String::new() };
        let titles: Vec<&str> = columns.iter().map(|c| c.title).collect();
        table.row(&titles);
        table
    }

    fn row(&mut self, cells: &[&str]) {
        let mut blocks = Vec::new();
        for (cell, &width) in cells.iter().zip(&self.layout.widths) {
            blocks.push((self.fit.lines(cell, width), width));
        }
        let height = blocks.iter().map(|b| b.0.len()).max().unwrap_or(0);
        for y in 0..height {
            for (lines, width) in &blocks {
                let text = lines.get(y).map_or("", String::as_str);
                self.out += &format!("{:w$} | ", text, w = *width);
            }
            self.out.push('\n');
        }
    }
}

fn main() {
    let columns = [
        Column { title: "Date", width: Width::Fixed(10) },
        Column { title: "Who", width: Width::Share(1) },
        Column { title: "Change", width: Width::Share(4) },
        Column { title: "Ticket", width: Width::Fixed(8) },
    ];
    let log = [
        ["2024-05-02", "Marta", "Retry uploads that time out", "OPS-311"],
        ["2024-05-03", "Idris", "Show the quota on the front page", "WEB-87"],
    ];
    for screen in [100, 72, 40] {
        let mut table = Table::new(&columns, screen);
        for entry in &log {
            table.row(entry);
        }
        println!("{}", table.out);
    }
}
