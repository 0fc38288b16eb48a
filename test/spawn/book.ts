import { Crew } from "../wave/crew.ts";

const FENCE = "```";

/** The text of a TASK.md. */
export const prompt = (front: object, body = "") => `---\n${JSON.stringify(front)}\n---\n${body}\n`;
export const script = (front: object, body: string) =>
  prompt({ passthrough: true, ...front }, `${FENCE}bash\n${body}\n${FENCE}`);

/** Shell that adds a child. */
export const add = (id: string, template = "page", rest = "") =>
  `mkdir -p "$TWOKEY_SPAWN_DIR/${id}"; printf 'template: ${template}\\n${rest}' > "$TWOKEY_SPAWN_DIR/${id}/spawn.yml"\n`;

export const PAGE = script({ outputs: ["out/{{taskId}}.txt"] }, "echo {{taskId}} > out/{{taskId}}.txt");

/** A project with a playbook in `pb`. `tasks` and `templates` give each TASK.md by its folder. */
export class Book extends Crew {
  constructor({ tasks, templates = { page: PAGE }, playbook = {}, files = {}, ...setting }) {
    const within = (folder: string, texts: object) =>
      Object.fromEntries(Object.entries(texts).map(([name, text]) => [`pb/${folder}/${name}/TASK.md`, text]));
    const own = { "pb/playbook.yml": JSON.stringify({ name: "sample", ...playbook }) };
    super({ ...setting, files: { ...own, ...within("tasks", tasks), ...within("templates", templates), ...files } });
  }

  bookArgs(...flags: string[]) {
    return ["playbook", "run", "pb", ...this.agentFlags, "-d", "--json", ...flags];
  }

  async go(...flags: string[]) {
    const { json, stderr } = await this.twokey(...this.bookArgs(...flags));
    return { checks: [], ...json, stderr };
  }
}
