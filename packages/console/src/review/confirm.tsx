import type { ReactNode } from "react";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Problem } from "../ui/problem.tsx";

/** A dialog that asks before a change. Enter confirms it, once it is `ready`. */
export function Confirm({
  title,
  verb,
  ready = true,
  change,
  onConfirm,
  onClose,
  children,
}: {
  title: string;
  verb: string;
  ready?: boolean;
  change: { isPending: boolean; error: Error | null };
  onConfirm: () => void;
  onClose: () => void;
  children: ReactNode;
}) {
  return (
    <Dialog title={title} onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          onConfirm();
        }}
      >
        {children}
        <Problem error={change.error} />
        <footer>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" data-autofocus primary disabled={!ready || change.isPending}>
            {verb}
          </Button>
        </footer>
      </form>
    </Dialog>
  );
}
