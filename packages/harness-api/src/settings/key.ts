export const USUAL_KEY_NAMES = { openai: "OPENAI_API_KEY", anthropic: "ANTHROPIC_API_KEY" };

/** Anything shorter is a placeholder such as "none", which other text holds by chance. */
const SHORTEST_SECRET = 8;

/** The key in a variable, if it is set. Throws an error that names what is wrong, and never the key. */
export function keyIn(name: string, env: NodeJS.ProcessEnv): string | undefined {
  const isName = /^[A-Z_][A-Z\d_]*$/.test(name) || env[name] !== undefined || /^[a-z_]+$/i.test(name);
  if (!isName) throw new Error("--api-key-env takes the name of a variable, such as OPENAI_API_KEY, and not the key");
  const key = env[name]?.trim() || undefined;
  if (key && /[^ -~]/.test(key)) throw new Error(`${name} holds a character that no key has: copy the key again`);
  return key;
}

export function redact(text: string, key: string | undefined): string {
  return key && key.length >= SHORTEST_SECRET ? text.replaceAll(key, "[API key]") : text;
}

/** The environment without the usual key variables, the named one, and any other that holds the same key. */
export function withoutKeys(env: NodeJS.ProcessEnv, { keyName, key }: { keyName: string; key?: string }) {
  const names = [keyName, ...Object.values(USUAL_KEY_NAMES)];
  const kept = Object.entries(env).filter(
    ([name, value = ""]) => !names.includes(name) && redact(value, key) === value,
  );
  return Object.fromEntries(kept);
}
