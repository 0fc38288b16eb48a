import { expect, test } from "vitest";
import { functionsIn, splitRustTests, withRustTests } from "../../../ecosystems/src/rust/inline-tests.ts";

const block = (answer = 10) => `#[cfg(test)]\nmod tests { #[test] fn five() { assert_eq!(double(5), ${answer}); } }`;
const squeezed = (text) => text.replace(/\s+/g, " ").trim();

test.for([
  block(),
  "#[cfg(test)] mod tests;",
  "#[cfg(test)] use a::{b, c};",
  "#[cfg(all(test, unix))] const X: T = T {};",
  "#[ignore]\r\n#[test]\r\nfn a() {}",
  '#[tokio::test(flavor = "current_thread")] async fn a() {}',
  `#[test] fn a() { f("}", r#"}"}"#, '}', '\\''); /* } /* } */ } */ // }\n}`,
])("%j is a test item", (item) => {
  const { code, tests } = splitRustTests(`#![no_std]\n${item}\nfn after<'a>(x: &'a u8) {}\n`);
  expect([squeezed(code), tests.trim()]).toEqual(["#![no_std] fn after<'a>(x: &'a u8) {}", item]);
});

test.for([
  "#[cfg(not(test))] fn a() {}",
  '#[cfg(feature = "test")] fn a() {}',
  '// #[test]\nconst A: &str = "#[test] fn a() {}";',
  "pub mod a { mod b { fn c() {} } }",
  "fn never_closed() { /*",
])("%j is all code", (source) => {
  expect(splitRustTests(source)).toEqual({ code: source, tests: "" });
});

test("tests in an inner module are found, and put back there", () => {
  const file = (code, answer) => `/// Sums.\npub mod maths { ${code} ${block(answer)} } fn last() {}`;
  expect(functionsIn(splitRustTests(file("", 10)).tests)).toEqual(["five"]);
  expect(squeezed(withRustTests(file("fn new() {}", 7), file("fn old() {}", 10)))).toBe(
    squeezed(file("fn new() {}", 10)),
  );
});

test("they follow a module that has become a file", () => {
  const restored = withRustTests(`fn new() {} ${block(7)}`, `mod maths { fn old() {} ${block()} }`);
  expect(squeezed(restored)).toBe(squeezed(`fn new() {} ${block()}`));
});

test("an import that has moved into the tests is still there for the sealed ones", () => {
  const sealed = `use std::cmp::max; fn old() {} ${block()}`;
  const restored = withRustTests("fn new() {} #[cfg(test)] mod tests { use std::cmp::max; use fake::double; }", sealed);
  expect(squeezed(restored)).toBe(squeezed(`fn new() {} #[cfg(test)] use std::cmp::max; ${block()}`));
});
