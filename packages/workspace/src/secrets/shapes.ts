/** Tokens that their issuers mark, so that a match is one beyond reasonable doubt. */
export const TOKENS: Readonly<Record<string, RegExp>> = {
  "a private key": /-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----(?:\s|\\n)+[A-Za-z\d+/]{40}/,
  "a GitHub token": /\b(?:gh[pousr]_[A-Za-z\d]{36}|github_pat_\w{50})/,
  "a GitLab token": /\bglpat-[\w-]{20}/,
  "a Slack token": /\bxox[abeprs]-\d{6,20}-[\w-]{20}/,
  "an AWS key": /\b(?:AKIA|ASIA)[A-Z\d]{16}\b/,
  "a Google key": /\bAIza[\w-]{35}/,
  "a model provider's key": /\b(?:sk-(?:ant|proj|or|svcacct)-[\w-]{30}|(?:sk-|hf_|gsk_|xai-)[A-Za-z\d]{32})/,
  "a Stripe key": /\b[sr]k_live_[A-Za-z\d]{20}/,
  "an npm token": /\bnpm_[A-Za-z\d]{36}/,
};

/** All that may be a secret. It errs on the side of masking, so it is for text that leaves the run. */
export const SUSPECT = new RegExp(
  [
    // Where two fit at one place, the wider ones, which come first, must win.
    /(?<=\bbearer )[\w.~+/=-]{20,}/,
    /(?<=(?:authorization|x-api-key)\\?["']? ?[:=] ?\\?["']?(?:(?:bearer|basic|token) )?)[\w.~+/=-]{8,}/,
    /(?<=[?&](?:\w{0,20}(?:token|key|secret|password|signature)|sig)=)[^&#\s"']{8,}/,
    // A token may stand alone before the host, and a password may hold an @ of its own.
    /(?<=:\/\/)(?:[^/\s:@"']{0,200}:[^/\s"']{1,200}|[\w.~%-]{16,200})(?=@)/,
    /\b(?:npm_|hf_|gsk_|xai-)[a-z\d]{30,}/,
    /(?<=(?:secret|token|passw(?:or)?d|api_?key)\w{0,20}["']? ?[:=] ?["'])[^\s"']{8,}/,
    /\beyJ[\w-]{10,2000}\.eyJ[\w.-]{10,}/,
    /\b(?:sk-|[sr]k_live_|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|AKIA|AIza)[\w-]{12,}/,
    /-----BEGIN [A-Z ]{0,30}PRIVATE KEY-----[^-]*/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "gi",
);

/** Whether a file holds variables for a program's environment, and is no sample of one. */
export function isEnvFile(file: string): boolean {
  const isSample = /[.-](?:example|sample|template|dist|defaults?|schema)(?:\.|$)[^/]*$/i.test(file);
  return !isSample && /(?:^|\/)(?:\.env(?:rc|[.~_-][^/]*)?|[^/]*\.env|\.dev\.vars)$/.test(file);
}
