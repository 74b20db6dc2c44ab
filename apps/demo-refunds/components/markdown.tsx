import Markdown from "react-markdown";

/** Replaces the renderer of CopilotKit's chat with plain Markdown. See next.config.ts. */
export const Streamdown = ({ children = "", className }: { children?: string; className?: string }) => (
  <Markdown className={className} disallowedElements={["img"]}>
    {children}
  </Markdown>
);
