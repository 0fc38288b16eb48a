import { Finding, type Review, reviewStatus } from "@twokey/core";
import { z } from "zod";

const MOST_CANDIDATES = 200;
const MOST_FINDINGS = 50;
const LONGEST_DESCRIPTION = 4000;

const Verdict = z.enum(["accept", "veto"]);

/** The shape to ask for, where an agent can enforce one. */
export const REPLY_SCHEMA = z.toJSONSchema(z.object({ verdict: Verdict, findings: z.array(Finding) }));

const word = z.string().trim().toLowerCase();
const Reply = z.object({
  verdict: word.pipe(Verdict),
  findings: z
    .array(
      z.object({
        severity: word.pipe(Finding.shape.severity).default("medium"),
        description: z.string().nullish(),
        path: z.string().nullish(),
      }),
    )
    .nullish(),
});

/** Finds the verdict in a reply, bare, in a code fence or among prose. Of several that disagree, a veto wins. */
export function readReply(reply: string): Review {
  const candidates = jsonObjectsIn(reply).filter((object) => "verdict" in object);
  const reviews = candidates.map(toReview);
  // A veto whose JSON is broken must not lose to an acceptance that it quotes.
  if (/"verdict"\s*:\s*"veto"/i.test(reply))
    reviews.push({ status: "unreadable", detail: "its veto is not valid JSON" });
  const unreadable = reviews.find(({ status }) => status === "unreadable");
  const nothing: Review = { status: "unreadable", detail: `no verdict in ${JSON.stringify(reply.trim().slice(-200))}` };
  return reviews.findLast((review) => reviewStatus(review) === "fail") ?? unreadable ?? reviews.at(-1) ?? nothing;
}

function toReview(object: object): Review {
  const { data, error } = Reply.safeParse(object);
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
  return {
    status: "answered",
    verdict: data.verdict,
    findings: findings.map(({ severity, description, path }) => ({
      severity,
      description: description?.slice(0, LONGEST_DESCRIPTION) ?? "",
      path: path ?? undefined,
    })),
  };
}

/** The outermost JSON objects in a text, up to the last that could hold a verdict. */
function jsonObjectsIn(text: string): object[] {
  const objects: object[] = [];
  const opening = /\{\s{0,200}"/g;
  const lastVerdict = text.lastIndexOf('"verdict"');
  let tries = 0;
  for (let match = opening.exec(text); match && match.index < lastVerdict; match = opening.exec(text)) {
    if (tries === MOST_CANDIDATES) return [];
    const end = endOfObject(text, match.index);
    try {
      objects.push(z.looseObject({}).parse(JSON.parse(text.slice(match.index, end))));
      opening.lastIndex = end;
    } catch {
      tries += 1;
    }
  }
  return objects;
}

function endOfObject(text: string, start: number): number {
  let [depth, inString] = [0, false];
  for (let index = start; index < text.length; index += 1) {
    const char = text[index];
    if (inString && char === "\\") index += 1;
    else if (char === '"') inString = !inString;
    else if (!inString && char === "{") depth += 1;
    else if (!inString && char === "}" && --depth === 0) return index + 1;
  }
  return text.length;
}
