import type { Runtime } from "../runtime.ts";

const imports = `#[allow(warnings)]
use self::mbr_probe::{Flat as _, Long as _, Opaque as _, Printable as _, Value as MbrValue};
`;

// A method of `Value` is found before one of `&Value`, so the second serves types with no `Debug`.
// Of a list whose items have no literal, only the length is kept.
const tail = String.raw`
#[allow(warnings)]
mod mbr_probe {
    use std::{any::type_name, collections::BTreeMap, fmt::Debug, io::Write, panic, sync::Mutex};
    pub struct Value<'a, T: ?Sized>(pub &'a T);
    pub trait Printable { fn mbr_note(&self, key: u32, length: usize); }
    pub trait Opaque { fn mbr_note(&self, key: u32, length: usize); }
    pub trait Long { fn mbr_length(&self) -> usize; }
    pub trait Flat { fn mbr_length(&self) -> usize { 0 } }
    impl<T: ?Sized> Flat for &Value<'_, T> {}
    macro_rules! long { ($($list:ty),*) => { $(
        impl<T> Long for Value<'_, $list> { fn mbr_length(&self) -> usize { self.0.len() } }
    )* } }
    long!(Vec<T>, &Vec<T>, &mut Vec<T>, [T], &[T], &mut [T]);
    impl<T, const N: usize> Long for Value<'_, [T; N]> { fn mbr_length(&self) -> usize { N } }
    impl<T: ?Sized + Debug> Printable for Value<'_, T> {
        fn mbr_note(&self, key: u32, length: usize) {
            note(key, type_name::<T>(), length, &|| format!("{:?}", self.0))
        }
    }
    impl<T: ?Sized> Opaque for &Value<'_, T> {
        fn mbr_note(&self, key: u32, length: usize) { note(key, type_name::<T>(), length, &String::new) }
    }
    static COUNTS: Mutex<BTreeMap<u32, u32>> = Mutex::new(BTreeMap::new());
    // The program's own Debug may panic, above all once its body is a stub.
    fn quietly(text: &dyn Fn() -> String) -> String {
        let hook = panic::take_hook();
        panic::set_hook(Box::new(|_| {}));
        let text = panic::catch_unwind(panic::AssertUnwindSafe(text));
        panic::set_hook(hook);
        text.unwrap_or_default()
    }
    fn note(key: u32, kind: &str, length: usize, text: &dyn Fn() -> String) {
        if std::thread::panicking() { return }
        let Ok(mut counts) = COUNTS.try_lock() else { return };
        let start = if counts.is_empty() { "$mark0 \t\n" } else { "" };
        let count = counts.entry(key).or_insert(0);
        if *count == $most { return }
        *count += 1;
        let text = if kind.contains("Hash") || kind.contains('*') { String::new() } else { quietly(text) };
        let has_literal = !text.is_empty() && !text.contains(|c: char| c == '"' || c.is_uppercase());
        let report = if length == 0 || has_literal { format!("{}\t{}", kind, text) }
            else { format!("?\tvec![0;{}]", length) };
        let line = format!("{}$mark{} {}\n", start, key, report);
        let path = std::env::var("MBR_PROBE").unwrap_or_default();
        match std::fs::OpenOptions::new().create(true).append(true).open(path) {
            Ok(mut out) => drop(out.write_all(line.as_bytes())),
            _ => eprint!("{}", line),
        }
    }
}
${imports}`;

export const rustRuntime: Runtime = {
  entry: "fn main(){$value}",
  bind: "let mut $name=$value;",
  conceal: "*&$value",
  evaluate: "_=$value;",
  show: 'print!("{:?}",$value);',
  record: "$type{$value}",
  open: "use $name::*;",
  traitObjects: "dyn impl",
  suffixes: "! ?",
  recorder: {
    tail,
    namespaceTail: `\n#[allow(warnings)]\nuse super::mbr_probe;\n${imports}`,
    peek: "(&MbrValue(&$value)).mbr_note($key,(&MbrValue(&$value)).mbr_length());",
    visit: "(&MbrValue(&0)).mbr_note($key,0);",
    constants: /\bconst\b[^(<]*\bfn\b/,
    bracesBodies: true,
  },
  noise: /(?<=^[^\t]*)\b(?:\w+::)+/g,
  literals: [
    [/^(&(?:mut )?|)([iuf]\d+|[iu]size)\t([-\d.e]+)$/, "$1$3$2"],
    [/^(&(?:mut )?|)String\t(.+)/, "$1String::from($2)"],
    [/^(&(?:mut )?|)Vec<(.+)>\t(\[[^A-Z"]+\])$/, "$1Vec::<$2>::from($3)"],
    [/^(&(?:mut )?|)(Vec|VecDeque|\w+Map|\w+Set)<(.+)>\t.*/, "$1$2::<$3>::new()"],
    [/^Option<(.+)>\t(?:None)?$/, "None::<$1>"],
    [/^(&*)(&(?:mut )?)(\[.+\])\t(.+)/, "$1($2$4 as $2$3)"],
    // A derived `Debug` leaves out the name of an enum, and one written by hand prints no code.
    [/^(&(?:mut )?|)(?!Option|Result)([A-Z]\w*)\b.*\t(?!\2\b)([A-Z].*)/, "$1$2::$3"],
    [/^(&(?:mut )?|)[A-Z].*\t([A-Z].*)/, "$1$2"],
    [/^&*(?:mut )?[A-Z].*/, ""],
  ],
};
