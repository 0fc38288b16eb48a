import { add, Book, PAGE, prompt, script } from "../../spawn/book.ts";
import { ACCEPT } from "../../support/scenario.ts";
import { Crew, phase } from "../../wave/crew.ts";

/** Each call notes the length of the log when it began, and leaves a process behind for twokey to end. */
export const TRACE = `wc -l < "$(ls "$TWOKEY_HOME"/projects/*/runs/*/log.jsonl)" > "$DESK/$WHO@$TURN/lines"
sleep 600 > /dev/null 2>&1 & echo $! >> "$DESK/pids"
`;
const WORK = 'echo "$TWOKEY_TASK" > "$(basename "$TWOKEY_TASK").txt"\n';
const SETTING = {
  files: { "edited.txt": "old\n", "staged.txt": "old\n", "stashed.txt": "old\n" },
  worker: TRACE + WORK,
  approver: TRACE + ACCEPT,
};

/** One small run of each shape, and the files that it makes. */
export const SUBJECTS = {
  "a single run": () => {
    const app = new Crew(SETTING);
    return { app, args: app.runArgs("test -s main.txt"), made: ["main.txt"] };
  },
  "best-of-N": () => {
    const app = new Crew(SETTING);
    return { app, args: app.runArgs("test -s main.txt", "--candidates", "2"), made: ["main.txt"] };
  },
  "a batch plan": () => {
    const app = new Crew(SETTING);
    const args = app.planArgs([phase("a"), phase("b")], "cat a.txt b.txt", "--mode", "batch");
    return { app, args, made: ["a.txt", "b.txt"] };
  },
  "a nested playbook": () => {
    const mid = script({ mode: "spawner" }, add("page") + add("essay", "essay"));
    const templates = { mid, page: PAGE, essay: prompt({ outputs: ["essay.txt"] }, "Write essay.txt.") };
    const fan = script(
      { mode: "spawner", checks: [{ id: "all", cmd: "cat essay.txt out/page.txt" }] },
      add("mid", "mid"),
    );
    const app = new Book({ ...SETTING, tasks: { fan }, templates });
    return { app, args: app.bookArgs("--mode", "batch"), made: ["essay.txt", "out/page.txt"] };
  },
};
