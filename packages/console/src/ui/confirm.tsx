import type { ReactNode } from "react";
import { Button } from "./button.tsx";
import { Dialog } from "./dialog.tsx";
import { Problem } from "./problem.tsx";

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
          {/* While it is pending it keeps the focus, so that Enter tries again after a failure. */}
          <Button type="submit" data-autofocus primary disabled={!ready} aria-disabled={change.isPending || undefined}>
            {verb}
          </Button>
        </footer>
      </form>
    </Dialog>
  );
}
