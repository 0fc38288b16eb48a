import type { Ecosystem } from "../ecosystem.ts";

export const c: Ecosystem = {
  name: "c",
  source: /\.(?:c|cc|cpp|cxx|h|hpp)$/,
  runners: ["ctest"],
  findTestCommand: ({ read }) => (/^test\s*:/m.test(read("Makefile") ?? "") ? "make test" : undefined),
};
