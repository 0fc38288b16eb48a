const NOTE = "Each at sign in this message has had a backslash put before it. Read the text without those backslashes.";

/**
 * Gemini CLI takes any `@word` for a file. If some name contains the word, it attaches that file and rewrites the
 * prompt, so that a diff's `@param` arrives as `@src/params.js`. Only a backslash stops it, and that is not removed.
 */
export function withoutMentions(prompt: string): string {
  return prompt.includes("@") ? `${NOTE}\n\n${prompt.replaceAll("@", "\\@")}` : prompt;
}
