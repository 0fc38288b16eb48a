import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { RunPage } from "../../server/run-page.ts";
import { useAction } from "../hooks.ts";
import { Dialog, Field, type Fields, Form } from "../parts/form.tsx";
import { capital } from "../words.ts";

const USUAL_LIMITS = ["max-iterations", "budget-usd", "budget-tokens", "budget-time"];
const WORDS = {
  note: { title: "Send a note", submit: "Send" },
  stop: { title: "Stop this run?", submit: "Stop the run" },
  resume: { title: "Resume this run", submit: "Resume the run" },
};

type Control = keyof typeof WORDS;
interface Props {
  run: RunPage;
  onChange(): void;
}

export function Controls({ run, onChange }: Props): JSX.Element {
  const [open, setOpen] = useState<Control>();
  const offered: Control[] =
    run.status === "RUNNING" ? ["note", "stop"] : run.next.limits && run.status !== "DONE" ? ["resume"] : [];
  return (
    <div class="buttons">
      {offered.map((control) => (
        <button
          key={control}
          type="button"
          class={control === "resume" && !run.asking ? "primary" : ""}
          onClick={() => setOpen(control)}
        >
          {control === "note" ? WORDS.note.title : capital(control)}
        </button>
      ))}
      {open && <ControlDialog control={open} run={run} onChange={onChange} onClose={() => setOpen(undefined)} />}
    </div>
  );
}

function ControlDialog({
  control,
  run,
  onChange,
  onClose,
}: Props & { control: Control; onClose(): void }): JSX.Element {
  const action = useAction();
  const send = async (fields: Fields) => {
    if (!(await action.send(`/runs/${run.runId}/${control}`, control === "resume" ? { flags: fields } : fields)))
      return;
    onChange();
    onClose();
  };
  return (
    <Dialog title={WORDS[control].title} isBusy={action.isBusy} onClose={onClose}>
      <Form action={action} submit={WORDS[control].submit} onSubmit={send} onCancel={onClose}>
        {control === "note" && (
          <Field
            name="text"
            label="Note"
            hint="for the worker's next turn; it answers no question, and cannot move the bar"
            rows={4}
            required
          />
        )}
        {control === "stop" && <p>The work so far is kept, and you can resume it at any time.</p>}
        {control === "resume" && <ResumeFields run={run} />}
      </Form>
    </Dialog>
  );
}

function ResumeFields({ run }: { run: RunPage }): JSX.Element {
  const { limits = {} } = run.next;
  return (
    <>
      <Field name="note" label="Note" hint="advice for the worker, or your answer to it" rows={3} />
      <div class="pairs">
        {[...new Set([...USUAL_LIMITS, ...Object.keys(limits)])].map((name) => (
          <Field
            key={name}
            name={name}
            label={capital(name).replace("-", " ").replace("usd", "USD")}
            hint={limits[name] && "raised, as it was used up"}
            initial={limits[name]}
            placeholder="unchanged"
          />
        ))}
      </div>
      {run.review?.verdict === "veto" && <Field name="waive" label="Waive a finding" placeholder="F1: the reason" />}
    </>
  );
}
