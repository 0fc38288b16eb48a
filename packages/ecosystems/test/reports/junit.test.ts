import { expect, test } from "vitest";
import { readJUnit } from "../../src/index.ts";
import { counts, RECORDINGS, recording, reportOf, stdout } from "./recordings.ts";

const ONE_TEST = '<testsuite name="math"><testcase classname="math" name="adds"/></testsuite>';

function xmlOf(name) {
  const text = recording(name)
    .map((line) => line.text)
    .join("\n");
  return text.slice(text.indexOf("<"));
}

test.each(RECORDINGS.filter((name) => name.startsWith("junit/")))("%s reads the same from a file", (name) => {
  expect(readJUnit(xmlOf(name), "/project")).toEqual(reportOf(name));
});

test("a byte-order mark, CRLF and colour codes in a message do no harm", () => {
  const coloured = xmlOf("junit/gradle-red").replace('message="', 'message="\x1b[31m&#x1b;[0m');
  const saved = `\uFEFF${coloured.replaceAll("\n", "\r\n")}\r\n`;
  expect(readJUnit(saved, "/project")).toEqual(reportOf("junit/gradle-red"));
});

test.each([
  ["cut", ONE_TEST.replace("</testsuite>", "<testcase na")],
  ["closed by the wrong tag", ONE_TEST.replace("</testsuite>", "</other>")],
  ["followed by text", `${ONE_TEST}oops<`],
  ["nested without end", ONE_TEST.replace("</testsuite>", "<a>".repeat(10_000))],
])("a report that is %s keeps its tests and is not finished", (_, xml) => {
  expect(readJUnit(xml, "/project")).toMatchObject({ finished: false, counts: counts(1, 0, 0) });
});

test.each(["", "all good", '{"tests":1}', "<project><testsuite/></project>"])("%j is not a report", (text) => {
  expect(readJUnit(text, "/project")).toBeUndefined();
});

test("reports that cat has joined on one line are summed", () => {
  const joined = stdout(xmlOf("junit/pytest-green").repeat(2));
  expect(reportOf(joined)).toMatchObject({ finished: true, counts: counts(14, 0, 4) });
});

test("a test that Surefire reran until it passed has passed", () => {
  const xml = ONE_TEST.replace("/>", '><flakyFailure message="no"/></testcase>');
  expect(readJUnit(xml, "/project").counts).toEqual(counts(1, 0, 0));
});
