import type { ComponentProps } from "react";

export function Button({ primary, ...props }: ComponentProps<"button"> & { primary?: boolean }) {
  return <button type="button" className="ovr-button" data-primary={primary || undefined} {...props} />;
}
