"use client";

import { CopilotKitProvider, useCopilotKit } from "@copilotkit/react-core/v2";
import { CaptureProvider } from "overrule/react";
import type { ReactNode } from "react";
import type { Staff } from "../desk/staff.ts";
import { refund } from "../refund.ts";
import { StaffContext } from "./use-desk.ts";

interface Props {
  staff: Staff;
  children: ReactNode;
}

function Capture({ staff, children }: Props) {
  return (
    <CaptureProvider endpoint="/api/overrule" person={staff.id} kinds={[refund]} agents={useCopilotKit().copilotkit}>
      {children}
    </CaptureProvider>
  );
}

export function Providers({ staff, children }: Props) {
  return (
    <CopilotKitProvider runtimeUrl="/api/copilotkit" enableInspector={false}>
      <Capture staff={staff}>
        <StaffContext value={staff}>{children}</StaffContext>
      </Capture>
    </CopilotKitProvider>
  );
}
