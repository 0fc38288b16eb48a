import type { Ecosystem, Variables } from "../ecosystem.ts";
import { quotedImports } from "../syntax/quoted-imports.ts";
import { goTest } from "./go-test.ts";
import { goSigns } from "./signs.ts";

const withFlag = (env: Variables, flag: string) => ({ GOFLAGS: `${env.GOFLAGS ?? ""} ${flag}`.trim() });

export const go: Ecosystem = {
  name: "go",
  source: /\.go$/,
  runners: ["gotestsum"],
  testCommands: ["go"],
  findTestCommand: ({ read }) => (read("go.mod") === undefined ? undefined : "go test ./..."),
  formats: [goTest],
  naming: ({ env, hasEnding }) => ({ env: hasEnding("_test.go") ? withFlag(env, "-v") : {} }),
  uncachedEnv: (env) => withFlag(env, "-count=1"),
  programFiles: { "golangci-lint": /^\.golangci\.\w+$/ },
  dependencyFiles: /^go\.(?:mod|sum|work)$/,
  importsIn: (file, text) => quotedImports(file, text, { bare: true }),
  signsIn: goSigns,
  failingStatement: 'if true { panic("broken on purpose") }',
};
