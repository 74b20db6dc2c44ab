import { anyOf, before, isReference } from "./nearby.ts";
import { HIDDEN, spansOf } from "./spans.ts";

const PRIVATE_KEY =
  /-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,6}-----(?:(?:(?!-----)[\s\S])*-----END [A-Z ]{1,40}-----|(?:(?:\s|\\n)*[A-Za-z\d+/=]{16,})*)/g;

/** How issuers mark their keys: Stripe, model providers, GitHub, GitLab, Slack, Google, npm, Shopify and others. */
const PREFIX = anyOf(String.raw`
  [srp]k_(?:live|test)_ whsec_ sk- gsk_ xai- hf_ gh[pousr]_ github_pat_ glpat- xox[a-z]- xapp- AIza ya29\. GOCSPX-
  npm_ pypi- shp(?:at|ca|pa|ss)_ SG\. lin_api_ dop_v1_ sq0(?:atp|csp)- ops_ eyJ
`);
const ISSUED = new RegExp(
  String.raw`(?<![\w-])(?:${PREFIX}[\w-]{10,}(?:\.[\w-]{6,})*|(?:AKIA|ASIA)[A-Z\d]{16}\b)`,
  "g",
);
const IN_URL = new RegExp(String.raw`://([^\s/:@${HIDDEN}]{0,100}:[^\s/${HIDDEN}]{1,200}(?=@))`, "g");
const WEBHOOK = /\b(?:hooks\.slack\.com\/services|discord\.com\/api\/webhooks)\/([\w/-]{20,})/g;

const SAYS = String.raw`["']?(?: ?[:=] ?| (?:is|was):? | (?:(?:re)?set|changed) to | )["'\x60]?`;
const QUOTED = String.raw`(?<=["'])[^"'\n${HIDDEN}]{1,100}(?=["'](?!\w))`;
const VALUE = String.raw`${QUOTED}|[^\s"'\x60${HIDDEN}]{0,200}[^\s"'\x60${HIDDEN}.,;:)]`;
const PASSWORD = new RegExp(`(?<![a-z])${anyOf("pass(?:word|wd|code|phrase) pwd pw")}${SAYS}(${VALUE})`, "gi");
const TOKEN = new RegExp(String.raw`${anyOf("token secret key bearer basic")}${SAYS}([\w+/.~-]{7,}[\w+/]={0,2})`, "gi");
const CODE_WORD =
  "(?:pin|cv[vc]2?|otp|(?:2fa|security|verification|one-time|door|gate|entry|alarm|keypad|lock ?box|buzzer) code)";
const CODE = new RegExp(
  String.raw`\b${CODE_WORD}(?: code| number)?${SAYS}(\d{4,8}|(?<=cv.{1,8})\d{3})(?![\w-]|[.,]\d)`,
  "gi",
);
const LONG_WORD = /(?<![\w+/-])[\w+/-]{32,}={0,2}/g;

/** Finds secrets by their issuer's prefix, by the preceding word, or by their randomness. */
export function findSecrets(text: string) {
  const isUnclaimed = (start: number, end: number) => !isReference(text, start, end);
  return [
    ...spansOf(text, PRIVATE_KEY, "secret"),
    ...spansOf(text, ISSUED, "secret", (value) => value.length >= 20 && /[A-Za-z\d]{10}/.test(value)),
    ...spansOf(text, IN_URL, "secret"),
    ...spansOf(text, WEBHOOK, "secret"),
    ...spansOf(text, PASSWORD, "secret", (value, start, end) => isPassword(value, text, start, end)),
    ...spansOf(text, TOKEN, "secret", (value, start) => isToken(value, before(text, start, 16))),
    ...spansOf(text, CODE, "secret"),
    ...spansOf(text, LONG_WORD, "secret", (value, start, end) => looksRandom(value) && isUnclaimed(start, end)),
  ];
}

/** "password: swordfish" and "password is hunter2", but not "password was reset" or "password changed 3 times". */
function isPassword(value: string, text: string, start: number, end: number) {
  const lead = before(text, start, 2);
  if (/[="'`]$|= $/.test(lead)) return true;
  if (lead.includes(":") && !/^ \p{L}/u.test(text.slice(end, end + 2))) return true;
  return value.length >= 4 && /[\d@#$%^&*_]|[!?].|\p{Ll}\p{Lu}/u.test(value) && !/^\d+(?:[-./]\d+)+$/.test(value);
}

function isToken(value: string, lead: string) {
  const mixes = (part: string) => /^(?=.*\d)(?=.*[a-z])/i.test(part) || (part.match(/[a-z][A-Z]/g)?.length ?? 0) > 1;
  const parts = value.split(/[-_.]/);
  const isWording =
    parts.some((part) => /^[a-z]{5,}$/i.test(part)) && !parts.some((part) => part.length >= 8 && mixes(part));
  // "Key" and "basic" are everyday words, so what merely follows them has to be long.
  const isEveryday = /(?:(?<!api.?|access.?|secret.?)key|basic)(?: is| was)? $/i.test(lead);
  return mixes(value) && !isWording && value.length >= (isEveryday ? 16 : 8);
}

/** Random characters switch between capitals, small letters and digits more often than not. Words and paths do not. */
function looksRandom(value: string) {
  if (/^[\da-f]+$/i.test(value)) return /\d/.test(value) && /\D/.test(value);
  const stretches = value.match(/[a-z]+|[A-Z]+|\d+/g)?.length ?? 0;
  const share = (pattern: RegExp) => (value.match(pattern)?.length ?? 0) / value.length;
  return stretches > value.length * 0.45 && share(/[A-Z]/g) > 0.15 && share(/[a-z]/g) > 0.15;
}
