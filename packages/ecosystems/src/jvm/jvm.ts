import type { Ecosystem } from "../ecosystem.ts";
import { bracketed, passageManifest } from "../manifest/passages.ts";

const POM_PASSAGE =
  /<(plugin|testSourceDirectory|testResources|testOutputDirectory|skipTests|test|argLine|groups|excludedGroups|(?:maven\.test|surefire)\.[\w.]+)>[\s\S]*?(?:<\/\1>|$)/g;
const TEST_PLUGIN = /<artifactId>\s*(maven-(?:surefire|failsafe)-plugin)/;

const POM = passageManifest({
  shown: "test plugins and settings",
  find: (text) =>
    [...text.matchAll(POM_PASSAGE)].flatMap(({ 0: passage, 1: tag = "", index: from }) => {
      const key = tag === "plugin" ? TEST_PLUGIN.exec(passage)?.[1] : tag;
      return key && !key.endsWith(".version") ? { key, from, to: from + passage.length } : [];
    }),
  mayStay: (sealed, delivered) => withoutVersions(sealed) === withoutVersions(delivered),
});

const GRADLE_BLOCK =
  /(?<=^[ \t]{0,80})(?:test|testing|sourceSets|tasks\.test|tasks\.\w+[^{\n]{0,60}\b[tT]est\b[^{\n]{0,60})[ \t]*\{/gm;

const GRADLE_SCRIPT = passageManifest({
  shown: "test tasks and source sets",
  find: (text) =>
    bracketed(text, GRADLE_BLOCK, "{}").map(({ head, ...span }) => ({ key: head.replace(/\s/g, ""), ...span })),
  restore: (text, block) => `${text}\n${block}\n`,
});

export const jvm: Ecosystem = {
  name: "jvm",
  source: /\.java$/,
  testCommands: ["mvn", "mvnw", "gradle", "gradlew"],
  findTestCommand({ read }) {
    const has = (name: string) => read(name) !== undefined;
    if (has("pom.xml")) return `${has("mvnw") ? "./mvnw" : "mvn"} -B test`;
    const isGradle = ["build", "settings"].some((stem) => has(`${stem}.gradle`) || has(`${stem}.gradle.kts`));
    return isGradle ? `${has("gradlew") ? "./gradlew" : "gradle"} test` : undefined;
  },
  runnerFiles: /^(?:junit-platform\.properties|testng\.xml|mvnw|gradlew)$/,
  runnerPaths: /(?:^|\/)(?:\.mvn|gradle\/wrapper)\//,
  manifests: { "pom.xml": POM, "build.gradle": GRADLE_SCRIPT, "build.gradle.kts": GRADLE_SCRIPT },
  failingStatement: 'if (true) throw new AssertionError("broken on purpose");',
};

function withoutVersions(passage: string): string {
  return passage.replace(/<version>[^<]*<\/version>|\s/g, "");
}
