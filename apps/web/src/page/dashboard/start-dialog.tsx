import type { JSX } from "preact";
import { useAction } from "../hooks.ts";
import { Dialog, Field, type Fields, Form } from "../parts/form.tsx";
import { runLink } from "../route.ts";

const MORE = [
  ["harness", "Harness", "one that is installed"],
  ["model", "Model", "the agent's own"],
  ["agent-cmd", "Agent command", "for the command harness"],
  ["plan-file", "Plan file", "plan.yml"],
  ["contract", "Contract file", "contract.yml"],
  ["candidates", "Candidates", "1"],
  ["max-iterations", "Most iterations", "10"],
  ["budget-usd", "Budget in dollars", "none"],
  ["budget-tokens", "Budget in tokens", "none, or such as 500k"],
  ["budget-time", "Budget in time", "none, or such as 2h"],
] as const;

export function StartDialog({ isOpen, onClose }: { isOpen: boolean; onClose(): void }): JSX.Element {
  const action = useAction();
  const start = async ({ goal, checks = "", autonomous, ...flags }: Fields, form: HTMLFormElement) => {
    const runId = await action.send("/runs", { goal, checks: checks.split(/\r?\n/), autonomous: !!autonomous, flags });
    if (!runId) return;
    form.reset();
    onClose();
    location.hash = runLink(runId);
  };
  return (
    <Dialog title="New run" isOpen={isOpen} onClose={onClose}>
      <Form action={action} submit="Start" onSubmit={start} onCancel={onClose}>
        <Field
          name="goal"
          label="Goal"
          hint="for the folder in which twokey ui was started"
          rows={3}
          placeholder="Make the parser handle empty input"
        />
        <Field
          name="checks"
          label="Checks"
          hint="one command a line; with none, an author writes them"
          rows={2}
          isCode
        />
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
          <Field name="worktree" label="Worktree" placeholder="none: work in your folder" />
        </div>
        <details class="options">
          <summary>Agent, files and limits</summary>
          <div class="pairs">
            {MORE.map(([name, label, placeholder]) => (
              <Field key={name} name={name} label={label} placeholder={placeholder} />
            ))}
          </div>
        </details>
        <label class="choice">
          <input type="checkbox" name="autonomous" /> Do not pause at Seal <small>every check still runs</small>
        </label>
      </Form>
    </Dialog>
  );
}
