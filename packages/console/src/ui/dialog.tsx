import { type ReactNode, useId, useLayoutEffect, useRef } from "react";

/** A modal, open while it is rendered. The focus starts on its `data-autofocus`, and returns to where it was. */
export function Dialog({ title, onClose, children }: { title: string; onClose: () => void; children: ReactNode }) {
  const ref = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    dialog?.querySelector<HTMLElement>("[data-autofocus]")?.focus();
    return () => dialog?.close();
  }, []);
  return (
    <dialog
      ref={ref}
      className="ovr-dialog"
      aria-labelledby={titleId}
      // Escape fires `cancel` at once, while `close` can fire after the next key press.
      onCancel={onClose}
      // StrictMode closes and reopens the dialog at once, and its `close` event arrives afterwards.
      onClose={() => ref.current?.open || onClose()}
    >
      <h2 id={titleId}>{title}</h2>
      {children}
    </dialog>
  );
}
