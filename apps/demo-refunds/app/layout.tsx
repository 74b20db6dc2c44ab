import type { ReactNode } from "react";
import "@copilotkit/react-core/v2/styles.css";
import "overrule/styles.css";
import "overrule/console.css";
import "./desk.css";

export const metadata = { title: "Refunds desk · Overrule demo" };

export default function Layout({ children }: { children: ReactNode }) {
  return (
    <html lang="en">
      <body>{children}</body>
    </html>
  );
}
