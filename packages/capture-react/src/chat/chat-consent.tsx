import { ConsentBanner } from "../components/consent-banner.tsx";
import { useChatStrings } from "./strings.ts";
import { useChatConsent } from "./use-chat-consent.ts";

/** Asks staff whose decisions are captured whether their corrections in the chat may be captured too. */
export function ChatConsent() {
  const strings = useChatStrings();
  const words = {
    ...strings,
    consent: strings.chatConsent,
    consentQuestion: strings.chatConsentQuestion,
    consentGiven: strings.chatConsentGiven,
    consentNotGiven: strings.chatConsentNotGiven,
    allow: strings.allowChat,
    notNow: strings.declineChat,
    withdraw: strings.withdrawChat,
    change: strings.changeChat,
  };
  return <ConsentBanner {...useChatConsent()} strings={words} kept={strings.chatKept} />;
}
