import type { Runner } from "./runner.ts";

const RUBY = {
  source: ["lib/double.rb", (body) => `def twice(n)\n  ${body}\nend\n`],
  bodies: { wrong: "n + 2", right: "n * 2", exits: "exit!(0)" },
  install: "bundle install --local --quiet",
};

export const SCRIPTING_RUNNERS: Runner[] = [
  {
    name: "RSpec",
    needs: ["bundle", "rspec"],
    files: { Gemfile: 'gem "rspec"\n' },
    tests: [
      "spec/double_spec.rb",
      (first) => `require "double"\n\nRSpec.describe "twice" do\n${first}\n  it("stays") { expect(1).to eq(1) }\nend\n`,
    ],
    test: (title, expected) => `  it("${title}") { expect(twice(5)).to eq(${expected}) }`,
    skipped: '  xit("doubles") { expect(twice(5)).to eq(10) }',
    ...RUBY,
  },
  {
    name: "minitest",
    needs: ["bundle", "rake"],
    files: { Gemfile: 'gem "minitest"\ngem "rake"\n', Rakefile: 'require "rake/testtask"\nRake::TestTask.new\n' },
    tests: [
      "test/test_double.rb",
      (first) =>
        `require "minitest/autorun"\nrequire "double"\n\nclass TestDouble < Minitest::Test\n${first}\n  def test_stays; assert true; end\nend\n`,
    ],
    test: (title, expected) => `  def test_${title}; assert_equal ${expected}, twice(5); end`,
    skipped: "  def test_doubles; skip; end",
    ...RUBY,
  },
  {
    name: "PHPUnit",
    needs: ["phpunit", "composer"],
    files: {
      ".gitignore": "vendor/\n.phpunit*\n",
      "composer.json":
        '{ "repositories": [{ "packagist.org": false }], "autoload": { "files": ["src/double.php"] }, "scripts": { "test": "phpunit" } }',
      "phpunit.xml":
        '<phpunit bootstrap="vendor/autoload.php"><testsuites><testsuite name="all"><directory>tests</directory></testsuite></testsuites></phpunit>',
    },
    install: "composer install -q",
    source: ["src/double.php", (body) => `<?php\nfunction twice($n) { ${body}; }\n`],
    bodies: { wrong: "return $n + 2", right: "return $n * 2", exits: "exit(0)" },
    tests: [
      "tests/DoubleTest.php",
      (first) =>
        `<?php\nclass DoubleTest extends PHPUnit\\Framework\\TestCase {\n${first}\n  public function test_stays() { $this->assertTrue(true); }\n}\n`,
    ],
    test: (title, expected) => `  public function test_${title}() { $this->assertSame(${expected}, twice(5)); }`,
    skipped: "  public function test_doubles() { $this->markTestSkipped(); }",
  },
];
