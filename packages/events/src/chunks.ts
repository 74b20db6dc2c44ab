import type { StreamEvent } from "./tool-calls.ts";

/**
 * Adapts a reader to an agent's raw stream, in which a TOOL_CALL_CHUNK may leave out its id and no event ends it. A
 * page needs none of this, since the AG-UI client expands chunks before its subscribers see them.
 */
export function withChunks(read: (event: StreamEvent) => void) {
  let chunked: string | undefined;
  let isOpen = false;
  return (event: StreamEvent) => {
    const isChunk = event.type === "TOOL_CALL_CHUNK";
    const toolCallId = event.toolCallId ?? chunked;
    if (isOpen && !(isChunk && toolCallId === chunked)) read({ type: "TOOL_CALL_END", toolCallId: chunked });
    isOpen = isChunk;
    if (isChunk) chunked = toolCallId;
    read(isChunk ? { ...event, toolCallId } : event);
  };
}
