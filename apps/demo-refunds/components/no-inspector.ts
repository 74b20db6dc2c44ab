// Replaces CopilotKit's inspector, which the desk turns off. See next.config.ts.
export {};
