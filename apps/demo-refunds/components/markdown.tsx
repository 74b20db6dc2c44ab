import type { JSX as ReactJSX } from "react";
import Markdown from "react-markdown";

// The types of react-markdown 8, the version that CopilotKit installs, read a global that React 19 no longer declares.
declare global {
  namespace JSX {
    type IntrinsicElements = ReactJSX.IntrinsicElements;
  }
}

/** Replaces the renderer of CopilotKit's chat with plain Markdown. See next.config.ts. */
export const Streamdown = ({ children = "", className }: { children?: string; className?: string }) => (
  <Markdown className={className} disallowedElements={["img"]}>
    {children}
  </Markdown>
);
