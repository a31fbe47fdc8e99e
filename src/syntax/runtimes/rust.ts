import type { Runtime } from "../runtime.ts";

// A method of `Value` is found before one of `&Value`, so the second serves types with no `Debug`.
const head = String.raw`#[allow(warnings)]
mod mbr_probe {
    use std::{any::type_name, collections::BTreeMap, fmt::Debug, io::Write, sync::Mutex};
    pub struct Value<'a, T: ?Sized>(pub &'a T);
    pub trait Printable { fn mbr_note(&self, key: u32); }
    pub trait Opaque { fn mbr_note(&self, key: u32); }
    impl<T: ?Sized + Debug> Printable for Value<'_, T> {
        fn mbr_note(&self, key: u32) { note(key, type_name::<T>(), &|| format!("{:?}", self.0)) }
    }
    impl<T: ?Sized> Opaque for &Value<'_, T> {
        fn mbr_note(&self, key: u32) { note(key, type_name::<T>(), &String::new) }
    }
    static COUNTS: Mutex<BTreeMap<u32, u32>> = Mutex::new(BTreeMap::new());
    fn note(key: u32, kind: &str, text: &dyn Fn() -> String) {
        let Ok(mut counts) = COUNTS.try_lock() else { return };
        let start = if counts.is_empty() { "$mark0 \t\n" } else { "" };
        let count = counts.entry(key).or_insert(0);
        if *count == $most { return }
        *count += 1;
        let text = if kind.contains("Hash") || kind.contains('*') { String::new() } else { text() };
        let line = format!("{}$mark{} {}\t{}\n", start, key, kind, text);
        let path = std::env::var("MBR_PROBE").unwrap_or_default();
        match std::fs::OpenOptions::new().create(true).append(true).open(path) {
            Ok(mut out) => drop(out.write_all(line.as_bytes())),
            _ => eprint!("{}", line),
        }
    }
}
#[allow(warnings)]
use mbr_probe::{Opaque as _, Printable as _, Value as MbrValue};
`;

export const rustRuntime: Runtime = {
  entry: "fn main(){$value}",
  bind: "let mut $name=$value;",
  evaluate: "_=$value;",
  show: 'print!("{:?}",$value);',
  record: "$type{$value}",
  open: "use $name::*;",
  binders: "let for fn use const static",
  traitObjects: "dyn impl",
  arrows: "=>",
  suffixes: "! ?",
  recorder: { head, opening: /^#!/, peek: "(&MbrValue(&$value)).mbr_note($key);" },
  noise: /(?<=^[^\t]*)\b(?:\w+::)+/g,
  literals: [
    [/^(&(?:mut )?|)([iuf]\d+|[iu]size)\t([-\d.e]+)$/, "$1$3$2"],
    [/^(&(?:mut )?|)String\t(.+)/, "$1String::from($2)"],
    [/^(&(?:mut )?|)Vec<(.+)>\t(\[[^A-Z"]+\])$/, "$1Vec::<$2>::from($3)"],
    [/^(&(?:mut )?|)(Vec|VecDeque|\w+Map|\w+Set)<(.+)>\t.*/, "$1$2::<$3>::new()"],
    [/^Option<(.+)>\t(?:None)?$/, "None::<$1>"],
    [/^&\[(.+)\]\t(.+)/, "(&$2 as &[$1])"],
  ],
};
