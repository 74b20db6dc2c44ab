import type { KindSpec, Trace } from "@overrule/core";
import { Pair } from "./pair.tsx";

export function Pairs({ title, kind, traces, of }: { title: string; kind: KindSpec; traces: Trace[]; of: number }) {
  if (traces.length === 0) return null;
  return (
    <section aria-label={title}>
      <h3>
        {title} {of > traces.length && `(the newest ${traces.length})`}
      </h3>
      {traces.map((trace) => (
        <Pair key={trace.id} kind={kind} trace={trace} />
      ))}
    </section>
  );
}
