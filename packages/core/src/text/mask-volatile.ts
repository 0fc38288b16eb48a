const UNIT = "(?:[nµum]?s|secs?|seconds?|milliseconds?|mins?|minutes?)";

/** Every quantifier is bounded or anchored to a literal, so hostile output costs linear time. */
const VOLATILE: readonly (readonly [RegExp, string])[] = [
  [/\b\d{4}[-/]\d\d[-/]\d\d[T ]\d\d[:_]\d\d[:_]\d\d(?:[.,_]\d{1,9})?(?:Z|[+-]\d\d:?\d\d)?/g, "<time>"],
  [/\b\d\d?:\d\d:\d\d(?:[.,]\d{1,9})?\b/g, "<time>"],
  // Since the epoch, from 2020 on. Other numbers of that size, such as 1000000007, stay.
  [/\b1[6-9]\d{8}(?:\d{3}|\d{6}|\d{9})?(?:\.\d{1,9})?\b/g, "<time>"],
  // In JSON output, an escaped tab may stand where a word would end.
  [new RegExp(`(?:\\b|(?<=\\\\t))(?:\\d{1,4}m ?)?\\d{1,12}(?:[.,]\\d{1,20})? ?${UNIT}\\b`, "g"), "<duration>"],
  [/\b(duration(?:_ms)?|elapsed|time|took)(["':= ]{1,4})\d{1,12}(?:[.:]\d{1,20})?[a-zµ]{0,2}/gi, "$1$2<duration>"],
  // What go, jest and pytest print for a duration, or beside it, on some runs only.
  [/\(cached\)|<duration>(?:, estimated <duration>| \(<time>\))/g, "<duration>"],
  // Some runners print a duration only when a test was slow.
  [/ ?[([]<duration>[)\]]| <duration>$/g, ""],
  [/(?:\/private)?\/(?:tmp|var\/tmp|var\/folders|dev\/shm)\/[^\s'"`):,]{1,500}/g, "<temp>"],
  [/\btmp[.\-_]?\w{6,40}\b/g, "<temp>"],
  [/\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b/gi, "<id>"],
  [/\b0x[0-9a-f]{6,16}\b/gi, "<id>"],
  [/\b(?=[0-9]{0,127}[a-f])(?=[a-f]{0,127}[0-9])[0-9a-f]{7,128}\b/g, "<id>"],
  [
    /\b(pid|process|thread|goroutine|seed|port|worker|(?:run|job|request)[-_ ]?id)(["':=# ]{1,4})-?\d{1,20}/gi,
    "$1$2<id>",
  ],
  [/\(node:\d{1,12}\)/g, "(node:<id>)"],
  // Which pytest-xdist worker ran a test, and how far the run had got by then.
  [/\[gw\d{1,4}\](?: \[ ?\d{1,3}%\])?/g, "[<id>]"],
  [/(thread '[^']{0,200}') \(\d{1,12}\)/g, "$1"],
  [/\b(localhost|127\.0\.0\.1|\[::1?\]):\d{4,5}\b/g, "$1:<id>"],
];

/** Hides what changes between two runs of one failure: timings, temporary paths and ids. Other numbers stay. */
export function maskVolatile(line: string): string {
  return VOLATILE.reduce((text, [pattern, mask]) => text.replace(pattern, mask), line.trim().replace(/\s+/g, " "));
}
