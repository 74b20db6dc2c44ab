import type { Instruction, Trace } from "@overrule/core";
import { href } from "../shell/address.ts";
import { personOf } from "./person.ts";

/** The request beside what the person told the agent about it, with links to the proposals before and after. */
export function InstructionSides({ trace, instruction }: { trace: Trace; instruction: Instruction }) {
  const { text, request, taught, about, next } = instruction;
  const link = (id: string | null, label: string) =>
    id && (
      <p>
        <a href={href(["corrections", trace.kind, id])}>{label}</a>
      </p>
    );
  return (
    <div className="ovr-sides">
      <div data-side="proposed">
        <span className="ovr-eyebrow">The request</span>
        {request ? <q>{request}</q> : <p className="ovr-muted">No request came before it.</p>}
        {link(about, "What the agent proposed")}
      </div>
      <div data-side="decided">
        <span className="ovr-eyebrow">
          {personOf(trace)} {taught ? "taught the agent" : "said in the chat"}
        </span>
        <strong>{text}</strong>
        {link(next, "What the agent proposed next")}
      </div>
    </div>
  );
}
