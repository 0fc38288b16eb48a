import { BILL, dataFrame, pieces, type Wire } from "./wire.ts";

const ERROR_STATUSES = { 400: "INVALID_ARGUMENT", 401: "UNAUTHENTICATED", 404: "NOT_FOUND", 429: "RESOURCE_EXHAUSTED" };

const usageMetadata = {
  promptTokenCount: BILL.input + BILL.cacheRead,
  cachedContentTokenCount: BILL.cacheRead,
  candidatesTokenCount: BILL.output,
  totalTokenCount: BILL.input + BILL.cacheRead + BILL.output,
};

export const gemini: Wire = {
  name: "gemini",
  path: /:streamGenerateContent$/,
  toolNames: ({ tools = [] }) => tools.flatMap((tool) => tool.functionDeclarations ?? []).map(({ name }) => name),
  error: (code, message) => ({ error: { code, message, status: ERROR_STATUSES[code] ?? "INTERNAL" } }),
  frames(answer) {
    const parts = [
      ...(answer.text === undefined ? [] : pieces(answer.text).map((text) => ({ text }))),
      ...(answer.tool ? [{ functionCall: { name: answer.tool, args: answer.input } }] : []),
    ];
    return parts.map((part, index) => {
      const candidate = { index: 0, content: { role: "model", parts: [part] } };
      const isLast = index === parts.length - 1;
      return dataFrame(
        isLast ? { candidates: [{ ...candidate, finishReason: "STOP" }], usageMetadata } : { candidates: [candidate] },
      );
    });
  },
};
