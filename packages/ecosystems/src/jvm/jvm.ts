import type { Ecosystem } from "../ecosystem.ts";

export const jvm: Ecosystem = {
  name: "jvm",
  source: /\.java$/,
  testCommands: ["mvn", "mvnw", "gradle", "gradlew"],
  runnerFiles: /^(?:junit-platform\.properties|mvnw|gradlew)$/,
  runnerPaths: /(?:^|\/)\.mvn\//,
  failingStatement: 'if (true) throw new AssertionError("broken on purpose");',
};
