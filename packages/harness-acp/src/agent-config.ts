/** What the common agents load from a repository. The protocol cannot switch that off, and any of them may be running. */
export const AGENT_CONFIG: readonly string[] = [
  ["AGENTS.md", "AGENTS.override.md", "AGENT.md", "agents.md", ".agents", ".agent", ".mcp.json", ".rules"],
  ["CLAUDE.md", "CLAUDE.local.md", ".claude"],
  ["GEMINI.md", ".gemini", ".geminiignore", "QWEN.md", ".qwen", ".qwenignore"],
  ["opencode.json", "opencode.jsonc", ".opencode", "CONTEXT.md"],
  [".factory", "Agents.md", "Claude.md", "DESIGN.md", "Design.md", "design.md"],
  [".codex", ".pi", ".kiro", ".amazonq", ".junie", ".kimi", ".vibe", ".openhands", ".continue"],
  [".cursor", ".cursorrules", ".cursorignore", ".windsurf", ".windsurfrules", ".augment", ".augment-guidelines"],
  [".cline", ".clinerules", ".roo", ".roorules", ".kilo", ".kilocode", ".goose", ".goosehints"],
  // Gemini CLI loads the first, and an agent built with Bun may load any.
  [".env", ".env.local", ".env.development", "bunfig.toml"],
  // Copilot keeps its instructions, agents, skills and hooks in folders whose own names are too common to list.
  [".github"],
].flat();
