import type { Ecosystem } from "../ecosystem.ts";
import { rubyNaming } from "./reporters.ts";

export const ruby: Ecosystem = {
  name: "ruby",
  source: /\.rb$/,
  runners: ["rspec"],
  testCommands: ["rake", "rails"],
  findTestCommand({ read, list }) {
    const launcher = read("Gemfile") === undefined ? "" : "bundle exec ";
    if (read(".rspec") !== undefined || list("spec").some((name) => name.endsWith(".rb"))) return `${launcher}rspec`;
    if (read("bin/rails") !== undefined) return "bin/rails test";
    return /test/i.test(read("Rakefile") ?? "") ? `${launcher}rake test` : undefined;
  },
  naming: rubyNaming,
  runnerFiles: /^\.(?:rspec(?:-local)?|simplecov)$/,
  programFiles: { rake: /^Rakefile$/ },
  installers: [{ lockfile: "Gemfile.lock", run: "bundle install" }],
  dependencyFiles: /^Gemfile$|\.gemspec$/,
  syntaxChecks: () => [{ extension: "rb", words: ["ruby", "-c"] }],
};
