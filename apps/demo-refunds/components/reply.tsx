import { CopilotChatAssistantMessage, type CopilotChatAssistantMessageProps } from "@copilotkit/react-core/v2";
import { useParams } from "next/navigation";
import { Teach } from "overrule/react";
import { support } from "../support/agent.ts";
import { findTicket } from "../support/tickets.ts";

/** One of the support agent's messages, from which staff can teach it. */
function Reply(props: CopilotChatAssistantMessageProps) {
  const { id, content } = props.message;
  const customer = findTicket(useParams<{ id: string }>().id)?.customer;
  const about = { subject: customer?.customer_id, names: customer && [customer.name] };
  return (
    <>
      <CopilotChatAssistantMessage {...props} />
      {content && <Teach agent={support} replyId={id} {...about} />}
    </>
  );
}

/** The slot's type asks for the static parts of CopilotKit's own component, which the chat does not read. */
export const withTeaching = { assistantMessage: Reply as typeof CopilotChatAssistantMessage };
