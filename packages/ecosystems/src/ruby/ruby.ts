import type { Ecosystem } from "../ecosystem.ts";

export const ruby: Ecosystem = {
  name: "ruby",
  source: /\.rb$/,
  runners: ["rspec"],
  runnerFiles: /^\.rspec$/,
  programFiles: { rake: /^Rakefile$/ },
  installers: [{ lockfile: "Gemfile.lock", run: "bundle install" }],
  dependencyFiles: /^Gemfile$/,
};
