import type { ComponentProps } from "react";

/** The kit's button. It submits no form unless it is given that `type`. */
export const Button = (props: ComponentProps<"button">) => <button type="button" className="ovr-button" {...props} />;
