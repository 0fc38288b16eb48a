import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useAction } from "../hooks.ts";
import { Dialog, Field, type Fields, Form } from "../parts/form.tsx";
import { queueLink, runLink } from "../route.ts";

const MORE = [
  ["harness", "Harness", "one that is installed"],
  ["model", "Model", "the agent's own"],
  ["agent-cmd", "Agent command", "for the command harness"],
  ["contract", "Contract file", "contract.yml"],
  ["candidates", "Candidates", "1"],
  ["max-iterations", "Most iterations", "10"],
  ["budget-usd", "Budget in dollars", "none"],
  ["budget-tokens", "Budget in tokens", "none, or such as 500k"],
  ["budget-time", "Budget in time", "none, or such as 2h"],
] as const;

const KINDS = {
  goal: "A goal",
  plan: "A plan or a checklist, as one change",
  queue: "A queue: a branch for each item of a list",
  issue: "A GitHub issue",
};

export function StartDialog({ isOpen, onClose }: { isOpen: boolean; onClose(): void }): JSX.Element {
  const action = useAction();
  const [kind, setKind] = useState("goal");
  const start = async ({ goal, queue, checks = "", autonomous, ...flags }: Fields, form: HTMLFormElement) => {
    const runId = await action.send("/runs", {
      goal,
      queue,
      checks: checks.split(/\r?\n/),
      autonomous: !!autonomous,
      flags,
    });
    if (runId === undefined) return;
    form.reset();
    setKind("goal");
    onClose();
    location.hash = queue ? queueLink(queue) : runId ? runLink(runId) : "#/";
  };
  return (
    <Dialog title="New run" isBusy={action.isBusy} isOpen={isOpen} onClose={onClose}>
      <Form action={action} submit="Start" onSubmit={start} onCancel={onClose}>
        <label class="field">
          <span>Start from</span>
          <select aria-label="Start from" value={kind} onChange={(event) => setKind(event.currentTarget.value)}>
            {Object.entries(KINDS).map(([value, label]) => (
              <option key={value} value={value}>
                {label}
              </option>
            ))}
          </select>
        </label>
        {kind === "plan" && (
          <Field name="plan-file" label="File" placeholder="TODO.md, prd.json or plan.yml" required />
        )}
        {kind === "queue" && (
          <Field name="queue" label="List" hint="each item is sealed without a pause" placeholder="TODO.md" required />
        )}
        {kind === "issue" && <Field name="issue" label="Issue" placeholder="its number or URL" required />}
        {(kind === "goal" || kind === "plan") && (
          <Field
            name="goal"
            label="Goal"
            hint={kind === "goal" ? "for the folder in which twokey ui was started" : "a checklist needs none"}
            rows={3}
            placeholder="Make the parser handle empty input"
          />
        )}
        <Field
          name="checks"
          label="Checks"
          hint="one command a line; with none, an author writes them"
          rows={2}
          isCode
        />
        {kind === "queue" ? (
          <Field name="concurrency" label="Items at once" placeholder="1" />
        ) : (
          <div class="pairs">
            <label class="field">
              <span>Mode</span>
              <select name="mode">
                <option value="">As configured</option>
                <option value="single">One task</option>
                <option value="delegated">A plan, one task at a time</option>
                <option value="batch">A plan, in parallel</option>
              </select>
            </label>
            <Field name="worktree" label="Worktree" placeholder="none: merge into your folder" />
          </div>
        )}
        <details class="options">
          <summary>Agent, files and limits</summary>
          <div class="pairs">
            {MORE.map(([name, label, placeholder]) => (
              <Field key={name} name={name} label={label} placeholder={placeholder} />
            ))}
          </div>
        </details>
        {kind === "queue" ? (
          <label class="choice">
            <input type="checkbox" name="pr" value="true" /> Open a pull request for each
          </label>
        ) : (
          <label class="choice">
            <input type="checkbox" name="autonomous" /> Do not pause at Seal <small>every check still runs</small>
          </label>
        )}
      </Form>
    </Dialog>
  );
}
