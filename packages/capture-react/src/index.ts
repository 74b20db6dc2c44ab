export { Consent } from "./components/consent.tsx";
export { DecisionCard } from "./components/decision-card.tsx";
export { LessonsUsed } from "./components/lessons-used.tsx";
export { useConsent } from "./hooks/use-consent.ts";
export { type Decision, useDecision } from "./hooks/use-decision.ts";
export { CaptureProvider } from "./provider.tsx";
