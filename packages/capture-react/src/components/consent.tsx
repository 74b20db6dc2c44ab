import { useConsent } from "../hooks/use-consent.ts";
import { ConsentBanner } from "./consent-banner.tsx";
import { useStrings } from "./strings.ts";

/** Asks for consent to capture, says what is kept, and afterwards offers the way to withdraw. */
export function Consent() {
  const consent = useConsent();
  const strings = useStrings();
  return <ConsentBanner {...consent} strings={strings} kept={strings.kept(consent.facts)} />;
}
