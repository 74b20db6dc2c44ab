import { useStrings } from "../components/strings.ts";
import { WORDS } from "./words.ts";

export const useAllStrings = () => ({ ...WORDS, ...useStrings() });
