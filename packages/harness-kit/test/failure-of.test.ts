import { afterEach, expect, test, vi } from "vitest";
import { resetTimeIn } from "../src/errors/reset-time.ts";
import { failureOf } from "../src/index.ts";

afterEach(() => vi.unstubAllEnvs());

test.each([
  [{ status: 401, message: "no" }, "unauthorized"],
  [{ message: '401 {"type":"error"}' }, "unauthorized"],
  [{ message: "unexpected status 401 Unauthorized: no" }, "unauthorized"],
  [{ status: 400, message: "API key not valid. Please pass a valid API key." }, "unauthorized"],
  [{ message: "Not logged in" }, "unauthorized"],
  [{ status: 429, message: "slow down" }, "limited"],
  [{ message: "exceeded retry limit, last status: 429" }, "limited"],
  [{ message: "You've hit your usage limit." }, "limited"],
  [{ status: 529, message: "Overloaded" }, "limited"],
  [{ status: 429, message: "insufficient_quota: check your plan" }, "crashed"],
  [{ status: 500, message: "the rate limit service is down" }, "limited"],
  [{ message: "API Error: Connection error." }, "limited"],
  [{ message: "stream disconnected before completion" }, "limited"],
  [{ message: "fetch failed: connect ECONNREFUSED 127.0.0.1:1" }, "crashed"],
  [{ status: 501, message: "not implemented" }, "crashed"],
  [{ status: 400, message: "the method is overloaded" }, "crashed"],
  [{ message: "cannot parse line 401 of 429" }, "crashed"],
])("%j is %s", (error, status) => {
  expect(failureOf(error, "Log in.").status).toBe(status);
});

const NOW = Date.parse("2026-03-28T14:20:30Z");

test.each([
  ["Please try again in 20s.", "2026-03-28T14:20:50Z"],
  ["try again in 250ms", "2026-03-28T14:20:30.250Z"],
  ["Please retry in 1m30.5s", "2026-03-28T14:22:00.500Z"],
  ["Try again in 2 days 3 hours 5 minutes.", "2026-03-30T17:25:30Z"],
  ["Your quota will reset after 2h3m4s.", "2026-03-28T16:23:34Z"],
  ['"retryDelay": "37s"', "2026-03-28T14:21:07Z"],
  ["Retry-After: 90", "2026-03-28T14:22:00Z"],
  ["usage limit reached|1774713600", "2026-03-28T16:00:00Z"],
  ["resets at 2026-03-28T18:00:00Z", "2026-03-28T18:00:00Z"],
  ["limit reached · resets 5pm (Europe/Paris)", "2026-03-28T16:00:00Z"],
  // Summer time begins in between.
  ["resets 9am (Europe/Paris)", "2026-03-29T07:00:00Z"],
  ["resets 12:10am (Asia/Kathmandu)", "2026-03-28T18:25:00Z"],
  ["resets Apr 2, 3pm (UTC)", "2026-04-02T15:00:00Z"],
  ["or try again at 3:45 PM.", "2026-03-28T19:45:00Z"],
  ["try again at Mar 30th, 2026 9:07 AM.", "2026-03-30T13:07:00Z"],
  ["You will regain access on 2026-04-01 at 00:00 UTC.", "2026-04-01T00:00:00Z"],
  ["resets 2:20pm (UTC)", undefined],
  ["resets 3pm (Mars/Olympus)", undefined],
  ["usage limit reached|1574713600", undefined],
  ["try again in 400 days", undefined],
  ["try again later", undefined],
])("the limit of `%s` lifts at %s", (message, time) => {
  vi.stubEnv("TZ", "America/New_York");
  expect(resetTimeIn(message, NOW)).toBe(time && Date.parse(time));
});
