"use client";

import { CopilotKitProvider, useCopilotKit } from "@copilotkit/react-core/v2";
import { CaptureProvider } from "overrule/react";
import type { ReactNode } from "react";
import { refund } from "../refund.ts";

function Capture({ children }: { children: ReactNode }) {
  return (
    <CaptureProvider endpoint="/api/overrule" kinds={[refund]} agents={useCopilotKit().copilotkit}>
      {children}
    </CaptureProvider>
  );
}

export function Providers({ children }: { children: ReactNode }) {
  return (
    <CopilotKitProvider runtimeUrl="/api/copilotkit" enableInspector={false}>
      <Capture>{children}</Capture>
    </CopilotKitProvider>
  );
}
