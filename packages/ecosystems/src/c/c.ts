import type { Ecosystem } from "../ecosystem.ts";
import { CMAKE_LISTS } from "./cmake.ts";
import { ctest } from "./ctest.ts";
import { cSigns } from "./signs.ts";

export const c: Ecosystem = {
  name: "c",
  source: /\.(?:c|cc|cpp|cxx|h|hpp)$/,
  runners: ["ctest"],
  findTestCommand({ read }) {
    if (/^test\s*:/m.test(read("Makefile") ?? "")) return "make test";
    if (/enable_testing|include\s*\(\s*CTest/i.test(read("CMakeLists.txt") ?? ""))
      return "cmake -B build && cmake --build build && ctest --test-dir build --output-on-failure";
    return /^check\s*:/m.test(read("Makefile") ?? "") ? "make check" : undefined;
  },
  formats: [ctest],
  signsIn: cSigns,
  runnerFiles: /^(?:CMake(?:User)?Presets\.json|CTest(?:Custom|Config)\.cmake(?:\.in)?|CTestTestfile\.cmake)$/,
  manifests: { "CMakeLists.txt": CMAKE_LISTS },
};
