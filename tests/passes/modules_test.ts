import { openModules } from "../../src/passes/hoist/modules.ts";
import { steps } from "./examples.ts";

steps(openModules, [
  [
    "a.rs",
    "use std::fmt; use m::{A, n::B}; mod m { use std::fmt::{self, Write}; use super::*; pub struct A(crate::C); pub mod n { pub struct B(super::A); } } struct C(m::A);",
    "use std::fmt; use {n::B}; use std::fmt::{Write}; pub struct A(C); pub mod n { pub struct B(super::A); } struct C(A);",
  ],
  [
    "a.rs",
    "mod m { pub struct A; } mod n { use crate::m::A as B; pub struct A; } #[cfg(test)] mod t { fn f() {} }",
    "pub struct A; mod n { use crate::A as B; pub struct A; } #[cfg(test)] mod t { fn f() {} }",
  ],
]);
