import { jsonObjectsIn } from "@twokey/contract/internal";
import { Finding } from "@twokey/core";
import { type Review, reviewStatus, type Stage } from "@twokey/core/internal";
import * as z from "zod";
import { NamedProbe, namedProbes } from "./named-probes.ts";

const MOST_FINDINGS = 50;
const LONGEST_DESCRIPTION = 4000;

const Verdict = z.enum(["accept", "veto"]);

/** A critic rules on a contract, of which "accept" and "veto" could each be taken either way. */
const CRITICS_VERDICT = z.enum(["sound", "unsound"]);
/** Concerns are advice, unless one of them is grave. */
const MEANINGS = new Map([
  ["sound", "accept"],
  ["concerns", "accept"],
  ["unsound", "veto"],
]);

/** The shape to ask for, where an agent can enforce one. */
export function replySchemaFor(role: Stage["role"]): Record<string, unknown> {
  return z.toJSONSchema(
    z.object({
      verdict: role === "critic" ? CRITICS_VERDICT : Verdict,
      findings: z.array(Finding.omit({ owner: true })),
      probes: z.array(NamedProbe).optional(),
    }),
  );
}

/** Other words for `low`. An unknown word that might be grave stays unreadable. */
const SLIGHT = /^(?:info|informational|minor|nit|note|suggestion|trivial)$/;
const OTHER_TEXT_KEYS = ["title", "summary", "message", "issue", "text", "detail", "details", "reason"];

const word = z.string().trim().toLowerCase();
const verdict = word.transform((given) => MEANINGS.get(given) ?? given).pipe(Verdict);
const Reply = z.object({
  verdict,
  findings: z
    .array(
      z.looseObject({
        severity: word
          .transform((given) => given.replace(SLIGHT, "low"))
          .pipe(Finding.shape.severity)
          .default("medium"),
        description: z.string().nullish(),
        path: z.string().nullish(),
      }),
    )
    .nullish(),
});

/** Finds the verdict in a reply, bare, in a code fence or among prose. Of several that disagree, a veto wins. */
export function readReply(reply: string, commands: readonly string[] = []): Review {
  const reviews = jsonObjectsIn(reply, ["verdict"]).map((object) => toReview(object, commands));
  // A veto whose JSON is broken must not lose to an acceptance that it quotes.
  if (/"verdict"\s*:\s*"(?:veto|unsound)"/i.test(reply))
    reviews.push({ status: "unreadable", detail: "its veto is not valid JSON" });
  const unreadable = reviews.find(({ status }) => status === "unreadable");
  const nothing: Review = { status: "unreadable", detail: `no verdict in ${JSON.stringify(reply.trim().slice(-200))}` };
  return reviews.findLast((review) => reviewStatus(review) === "fail") ?? unreadable ?? reviews.at(-1) ?? nothing;
}

function toReview(object: Record<string, unknown>, commands: readonly string[]): Review {
  const { data, error } = Reply.safeParse(withSpeltOutVeto(object));
  if (!data)
    return {
      status: "unreadable",
      detail: error.issues
        .map(({ path, message }) => `${path.join(".")}: ${message}`)
        .join("; ")
        .slice(0, 400),
    };
  const rank = (finding: { severity: Finding["severity"] }) => Finding.shape.severity.options.indexOf(finding.severity);
  const findings = (data.findings ?? []).toSorted((a, b) => rank(b) - rank(a)).slice(0, MOST_FINDINGS);
  // A person can waive only a finding, so a veto always has one.
  if (data.verdict === "veto" && findings.length === 0)
    findings.push({ severity: "medium", description: "It gave no reason." });
  return {
    status: "answered",
    verdict: data.verdict,
    findings: findings.map(({ severity, description, path, ...others }) => ({
      severity,
      description: (description || textIn(others)).slice(0, LONGEST_DESCRIPTION),
      path: path ?? undefined,
    })),
    probes: namedProbes(object.probes, commands),
  };
}

/** A veto whose findings are bare sentences is still a veto: asked again, the seat might accept. */
function withSpeltOutVeto(object: Record<string, unknown>): Record<string, unknown> {
  if (verdict.safeParse(object.verdict).data !== "veto") return object;
  const findings = [object.findings ?? []].flat();
  return { ...object, findings: findings.map((item) => (typeof item === "string" ? { description: item } : item)) };
}

function textIn(fields: Record<string, unknown>): string {
  return OTHER_TEXT_KEYS.map((key) => fields[key])
    .filter((value) => typeof value === "string")
    .join(": ");
}
