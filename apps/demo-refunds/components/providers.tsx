"use client";

import { CopilotKitProvider, useCopilotKit } from "@copilotkit/react-core/v2";
import { CaptureProvider } from "overrule/react";
import type { ReactNode } from "react";
import { refund } from "../refund.ts";

interface Props {
  person: string;
  children: ReactNode;
}

function Capture({ person, children }: Props) {
  return (
    <CaptureProvider endpoint="/api/overrule" person={person} kinds={[refund]} agents={useCopilotKit().copilotkit}>
      {children}
    </CaptureProvider>
  );
}

export function Providers({ person, children }: Props) {
  return (
    <CopilotKitProvider runtimeUrl="/api/copilotkit" enableInspector={false}>
      <Capture person={person}>{children}</Capture>
    </CopilotKitProvider>
  );
}
