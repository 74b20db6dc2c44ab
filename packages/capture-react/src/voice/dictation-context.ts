import { type ComponentType, createContext } from "react";

/** The control that forms show under a text field. `<VoiceInput>` supplies it, so other pages do not bundle it. */
export const DictationContext = createContext<ComponentType<{ inputId: string }> | undefined>(undefined);
