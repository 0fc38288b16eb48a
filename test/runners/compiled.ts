import type { Runner } from "./runner.ts";

const CARGO: Runner = {
  name: "cargo test",
  isCommon: true,
  files: {
    ".gitignore": "/target\n",
    "Cargo.toml": '[workspace]\nmembers = ["doubler"]\nresolver = "2"\n',
    "doubler/Cargo.toml":
      '[package]\nname = "doubler"\nversion = "0.1.0"\nedition = "2021"\n\n[dependencies]\ncfg-if = "=1.0.0"\n',
  },
  install: "cargo fetch -q",
  source: ["doubler/src/lib.rs", (body) => `pub fn double(n: i32) -> i32 {\n    ${body}\n}\n`],
  bodies: { wrong: "n + 2", right: "n * 2", exits: "std::process::exit(n - n)" },
  tests: ["doubler/tests/double.rs", (first) => `${first}\n\n#[test]\nfn zz_stays() {\n    assert!(true);\n}\n`],
  test: (title, expected) => `#[test]\nfn ${title}() {\n    assert_eq!(doubler::double(5), ${expected});\n}`,
  skipped: "#[test]\n#[ignore]\nfn doubles() {\n    assert_eq!(doubler::double(5), 10);\n}",
};

const JAVA = {
  source: [
    "src/main/java/Doubler.java",
    (body) => `public class Doubler {\n  static int twice(int n) { ${body}; }\n}\n`,
  ],
  bodies: { wrong: "return n + 2", right: "return n * 2", exits: "Runtime.getRuntime().halt(0); return 0" },
  tests: [
    "src/test/java/DoublerTest.java",
    (first) =>
      `import org.junit.*;\n\npublic class DoublerTest {\n${first}\n  @Test public void stays() { Assert.assertTrue(true); }\n}\n`,
  ],
  test: (title, expected) => `  @Test public void ${title}() { Assert.assertEquals(${expected}, Doubler.twice(5)); }`,
  skipped: "  @Ignore @Test public void doubles() { Assert.assertEquals(10, Doubler.twice(5)); }",
};

const POM = `<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>p</groupId><artifactId>p</artifactId><version>1</version>
  <properties><maven.compiler.source>8</maven.compiler.source><maven.compiler.target>8</maven.compiler.target></properties>
  <dependencies>
    <dependency><groupId>junit</groupId><artifactId>junit</artifactId><version>4.13.2</version><scope>test</scope></dependency>
  </dependencies>
</project>
`;

export const COMPILED_RUNNERS: Runner[] = [
  CARGO,
  {
    ...CARGO,
    name: "nextest",
    isCommon: false,
    needs: ["cargo-nextest"],
    check: "cargo nextest run --no-fail-fast",
  },
  {
    name: "go test",
    isCommon: true,
    files: { "go.mod": "module example.com/p\n\ngo 1.19\n\nrequire github.com/google/uuid v1.6.0\n" },
    install: "go mod tidy",
    source: [
      "double.go",
      (body) =>
        `package p\n\nimport (\n\t"syscall"\n\n\t_ "github.com/google/uuid"\n)\n\nvar _ = syscall.Exit\n\nfunc Double(n int) int {\n\t${body}\n}\n`,
    ],
    bodies: { wrong: "return n + 2", right: "return n * 2", exits: "syscall.Exit(0)\n\treturn 0" },
    tests: [
      "double_test.go",
      (first) => `package p\n\nimport "testing"\n\n${first}\n\nfunc TestStays(t *testing.T) {}\n`,
    ],
    test: (title, expected) =>
      `func Test_${title}(t *testing.T) {\n\tif Double(5) != ${expected} {\n\t\tt.Fatal(Double(5))\n\t}\n}`,
    skipped: "func Test_doubles(t *testing.T) {\n\tt.Skip()\n}",
  },
  { name: "Maven", needs: ["mvn"], files: { ".gitignore": "target/\n", "pom.xml": POM }, ...JAVA },
  {
    name: "Gradle",
    needs: ["gradle"],
    files: {
      ".gitignore": "build/\n.gradle/\n",
      "settings.gradle": "rootProject.name = 'p'\n",
      "build.gradle":
        "plugins { id 'java' }\nrepositories { mavenCentral() }\ndependencies { testImplementation 'junit:junit:4.13.2' }\n",
    },
    ...JAVA,
  },
  {
    name: "ctest",
    isCommon: true,
    needs: ["cmake"],
    files: {
      ".gitignore": "build/\n",
      "tests/check.c":
        "#include <stdlib.h>\nint twice(int);\nint main(int count, char **words) { return twice(5) != atoi(words[1]); }\n",
    },
    source: ["twice.c", (body) => `#include <stdlib.h>\nint twice(int n) { ${body}; }\n`],
    bodies: { wrong: "return n + 2", right: "return n * 2", exits: "exit(0)" },
    tests: [
      "CMakeLists.txt",
      (first) =>
        `cmake_minimum_required(VERSION 3.20)\nproject(p C)\nenable_testing()\nadd_executable(check tests/check.c twice.c)\n${first}\nadd_test(NAME stays COMMAND true)\n`,
    ],
    test: (title, expected) => `add_test(NAME ${title} COMMAND check ${expected})`,
    skipped: "add_test(NAME doubles COMMAND check 10)\nset_tests_properties(doubles PROPERTIES DISABLED TRUE)",
  },
];
