import { Ledger } from "../reports/ledger.ts";
import { NameStore } from "../reports/names.ts";
import type { Report } from "../reports/report.ts";
import { JUnitDocument } from "./document.ts";

/** Reads a JUnit XML file. Undefined if it is something else; one that is malformed or cut is not `finished`. */
export function readJUnit(xml: string, root: string): Report | undefined {
  const ledger = new Ledger("junit", new NameStore(root));
  const document = new JUnitDocument(ledger);
  document.write(xml.trimStart());
  document.close();
  return ledger.report;
}
