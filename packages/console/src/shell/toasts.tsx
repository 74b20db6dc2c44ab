import { createContext, type ReactNode, useContext, useEffect, useState } from "react";

const SHOWN_MS = 6000;

const ToastContext = createContext<(message: ReactNode) => void>(() => {});

/** Says what an action did, also where the page has moved on. */
export const useToast = () => useContext(ToastContext);

export function Toasts({ children }: { children: ReactNode }) {
  const [message, setMessage] = useState<ReactNode>();
  useEffect(() => {
    if (!message) return;
    const timer = setTimeout(() => setMessage(undefined), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [message]);
  return (
    <ToastContext value={setMessage}>
      {children}
      <div role="status">{message && <p className="ovr-toast">{message}</p>}</div>
    </ToastContext>
  );
}
