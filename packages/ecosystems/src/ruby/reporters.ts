import type { CheckSetting, Naming } from "../ecosystem.ts";
import { TEST_LIST } from "../reports/test-list.ts";

// The helpers are text because the CLI ships as one bundle.

/** Ruby loads this before every program. It waits for a runner's reporter to be defined, and listens to it. */
const LISTENER = `
module Twokey
  def self.open(runner)
    require "json"
    ENV["RUBYOPT"] = ENV["RUBYOPT"].to_s.sub(/ ?-rtwokey_listener/, "")
    @file = File.join(__dir__, "#{Process.pid}-#{runner}${TEST_LIST}")
    write(runner: runner)
  end

  def self.write(entry)
    File.open(@file, "a") { |file| file.puts(JSON.generate(entry)) } if @file
  end

  module RSpecReporter
    STATUSES = { example_passed: "passed", example_failed: "failed", example_pending: "skipped" }.freeze

    def notify(event, notification)
      Twokey.open("rspec") unless @twokey_is_open
      @twokey_is_open = true
      if STATUSES[event]
        example = notification.example
        groups = example.example_group.parent_groups.reverse.map(&:description)
        # One without a title is named after its last matcher, which depends on how it ended.
        title = example.metadata[:description_args].empty? ? "example" : example.description
        Twokey.write(status: STATUSES[event], path: groups + [title], file: example.file_path.sub("./", ""))
      end
      unloaded = event == :message && notification.message[/An error occurred while loading (?:\\.\\/)?(\\S+)\\./, 1]
      Twokey.write(unloaded: unloaded) if unloaded
      Twokey.write(end: true) if event == :close && $!.nil?
      super
    end
  end

  module MinitestReporter
    def start
      Twokey.open("minitest")
      super
    end

    def record(result)
      status = result.skipped? ? "skipped" : result.passed? ? "passed" : "failed"
      Twokey.write(status: status, path: [result.klass.to_s, result.name.sub(/\\Atest_\\d{4}_/, "")])
      super
    end

    def report
      Twokey.write(end: true)
      super
    end
  end

  listeners = { "RSpec::Core::Reporter" => RSpecReporter, "Minitest::CompositeReporter" => MinitestReporter }
  name_of = Module.instance_method(:name)
  TracePoint.new(:end) do |point|
    listener = listeners.delete(name_of.bind(point.self).call)
    point.self.prepend(listener) if listener
  end.enable
end
`;

export function rubyNaming({ env, hasEnding, reportFolder }: CheckSetting & { reportFolder: string }): Naming {
  if (!hasEnding(".rb")) return {};
  return {
    helpers: { "twokey_listener.rb": LISTENER },
    env: {
      RUBYLIB: [env.RUBYLIB, reportFolder].filter(Boolean).join(":"),
      RUBYOPT: `${env.RUBYOPT ?? ""} -rtwokey_listener`.trim(),
    },
  };
}
