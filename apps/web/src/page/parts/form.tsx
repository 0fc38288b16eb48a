import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Action } from "../hooks.ts";
import { Alert } from "./layout.tsx";

export type Fields = Record<string, string>;

interface FormProps {
  action: Action;
  submit: string;
  onSubmit(fields: Fields, form: HTMLFormElement): void;
  onCancel?(): void;
  children?: ComponentChildren;
}

/** What was typed stays in it when the server refuses. Ctrl-Enter sends it. */
export function Form({ action, submit, onSubmit, onCancel, children }: FormProps): JSX.Element {
  const own = useRef<HTMLFormElement>(null);
  useEffect(() => {
    if (action.error) own.current?.lastElementChild?.scrollIntoView({ block: "nearest" });
  }, [action.error]);
  return (
    <form
      ref={own}
      onInput={(event) => event.currentTarget.setAttribute("data-edited", "")}
      onReset={(event) => event.currentTarget.removeAttribute("data-edited")}
      onSubmit={(event) => {
        event.preventDefault();
        const form = event.currentTarget;
        if (!action.isBusy) onSubmit(Object.fromEntries(new FormData(form)) as Fields, form);
      }}
      onKeyDown={(event) =>
        event.key === "Enter" && (event.ctrlKey || event.metaKey) && event.currentTarget.requestSubmit()
      }
    >
      {children}
      <Alert text={action.error} />
      <div class="buttons end">
        {onCancel && (
          <button type="button" disabled={action.isBusy} onClick={onCancel}>
            Cancel
          </button>
        )}
        <button type="submit" class="primary" aria-busy={action.isBusy}>
          {submit}
        </button>
      </div>
    </form>
  );
}

interface FieldProps {
  name: string;
  label: string;
  hint?: string;
  placeholder?: string;
  initial?: string;
  /** Makes it a box of several lines. */
  rows?: number;
  isCode?: boolean;
  required?: boolean;
}

export function Field({ label, hint, initial, rows, isCode, ...rest }: FieldProps): JSX.Element {
  const shared = {
    ...rest,
    defaultValue: initial,
    class: isCode ? "mono" : "",
    spellcheck: !isCode,
    autocomplete: "off",
  };
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the control is one of the two below
    <label class="field">
      <span>
        {label} {hint && <small>{hint}</small>}
      </span>
      {rows ? <textarea rows={rows} {...shared} /> : <input type="text" {...shared} />}
    </label>
  );
}

interface DialogProps {
  title: string;
  isOpen?: boolean;
  /** What it has sent cannot be called back, so it cannot be closed. */
  isBusy?: boolean;
  onClose(): void;
  children: ComponentChildren;
}

export function Dialog({ title, isOpen = true, isBusy, onClose, children }: DialogProps): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => (isOpen ? dialog.current?.showModal() : dialog.current?.close()), [isOpen]);
  useEffect(() => {
    if (isOpen) dialog.current?.querySelector<HTMLElement>("textarea, input")?.focus();
  }, [isOpen]);
  return (
    <dialog ref={dialog} aria-label={title} onClose={onClose} onCancel={(event) => isBusy && event.preventDefault()}>
      <h2>{title}</h2>
      {children}
    </dialog>
  );
}
