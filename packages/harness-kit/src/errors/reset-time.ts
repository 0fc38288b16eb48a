const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;
const UNIT_MS: Readonly<Record<string, number>> = { ms: 1, s: 1000, m: MINUTE, h: 60 * MINUTE, d: DAY };
/** A reset further off than the longest of plans has been misread. */
const FURTHEST_MS = 32 * DAY;
/** A clock time is given to the minute, so one that has only just passed does not mean tomorrow. */
const JUST_PASSED_MS = 10 * MINUTE;

const CUE = `(?:try again|retry|resets?|available again|regain access)`;
const AMOUNT = String.raw`(\d{1,9}(?:\.\d{1,12})?) ?(ms|milliseconds?|s(?:ec(?:ond)?s?)?|m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?)(?![a-z])`;
const DELAY = new RegExp(
  `${CUE}(?: (?:in|after) ~?|[-_]?(?:delay|after)["': ]{1,4})((?:${AMOUNT}[, ]{0,2}(?:and )?){1,4})`,
  "i",
);
const SECONDS = /(?:retry[-_ ]after|resets_in_seconds)["': ]{1,4}(\d{1,9})\b/i;
const EPOCH = /(?:\||resets?_?at["': ]{1,4})(1\d{9})\b/i;
const TIMESTAMP = new RegExp(String.raw`${CUE}\D{1,12}(\d{4}-\d\d-\d\dT[\d:.]{5,15}(?:Z|[+-]\d\d:\d\d))`, "i");
const DATE = new RegExp(String.raw`${CUE} on (\d{4}-\d\d-\d\d)(?: at (\d\d:\d\d) UTC)?`, "i");
const CLOCK = new RegExp(
  String.raw`${CUE} (?:at |on )?(?:(?<month>[a-z]{3})[a-z]* (?<day>\d\d?)(?:st|nd|rd|th)?,? (?:\d{4},? )?(?:at )?)?` +
    String.raw`(?<hour>\d\d?)(?=:\d\d| ?[ap]m)(?::(?<minute>\d\d))?(?:\s?(?<half>[ap])m)?(?: \((?<zone>[\w/+-]{1,40})\))?`,
  "i",
);

/** When a limit lifts, if its message says so: "try again in 1m30s", "resets 3pm (Europe/Paris)" and the like. */
export function resetTimeIn(message: string, now: number): number | undefined {
  const time = afterDelay(message, now) ?? atInstant(message) ?? onTheDate(message) ?? onTheClock(message, now);
  return time !== undefined && time > now && time - now <= FURTHEST_MS ? Math.ceil(time) : undefined;
}

function afterDelay(message: string, now: number): number | undefined {
  const delay = DELAY.exec(message)?.[1] ?? SECONDS.exec(message)?.[1]?.concat("s");
  const parts = [...(delay?.toLowerCase().matchAll(new RegExp(AMOUNT, "g")) ?? [])];
  const lengthOf = (unit: string) => UNIT_MS[/^(?:ms|milli)/.test(unit) ? "ms" : unit.charAt(0)] ?? 0;
  return delay ? parts.reduce((time, [, amount, unit = ""]) => time + Number(amount) * lengthOf(unit), now) : undefined;
}

function atInstant(message: string): number | undefined {
  return Number(EPOCH.exec(message)?.[1]) * 1000 || Date.parse(TIMESTAMP.exec(message)?.[1] ?? "") || undefined;
}

function onTheDate(message: string): number | undefined {
  const [, date, time = "00:00"] = DATE.exec(message) ?? [];
  return Date.parse(`${date}T${time}Z`) || undefined;
}

/** The next moment at which a clock in the named zone, or else in ours, shows the time. */
function onTheClock(message: string, now: number): number | undefined {
  const { month, day, hour, minute = "0", half, zone } = CLOCK.exec(message)?.groups ?? {};
  const clock = hour === undefined ? undefined : clockIn(zone);
  if (!clock) return undefined;
  const hours = half ? (Number(hour) % 12) + (half.toLowerCase() === "p" ? 12 : 0) : Number(hour);
  // Zones differ by quarters of an hour, so walking those finds the time across a change to or from summer time.
  const step = 15 * MINUTE;
  const first = Math.ceil((now - JUST_PASSED_MS - Number(minute) * MINUTE) / step) * step + Number(minute) * MINUTE;
  for (let time = first; time - now <= FURTHEST_MS; time += step) {
    const shown = Object.fromEntries(clock.formatToParts(time).map(({ type, value }) => [type, value.toLowerCase()]));
    const isDay = !month || (shown.month === month.toLowerCase() && Number(shown.day) === Number(day));
    if (isDay && Number(shown.hour) === hours && Number(shown.minute) === Number(minute)) return time;
  }
  return undefined;
}

function clockIn(timeZone: string | undefined): Intl.DateTimeFormat | undefined {
  try {
    return new Intl.DateTimeFormat("en-US", {
      timeZone,
      month: "short",
      day: "numeric",
      hour: "numeric",
      minute: "numeric",
      hourCycle: "h23",
    });
  } catch {
    // A zone that we do not know gives no time, and back-off takes over.
    return undefined;
  }
}
