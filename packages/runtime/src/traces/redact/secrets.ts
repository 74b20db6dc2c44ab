import { anyOf, isReference } from "./nearby.ts";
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
const PASSWORD = new RegExp(
  String.raw`(?<![a-z])${anyOf("pass(?:word|wd|code|phrase) pwd pw")}${SAYS}(${VALUE})`,
  "gi",
);
const TOKEN = new RegExp(String.raw`${anyOf("token secret key bearer basic")}${SAYS}([\w+/.~-]{7,}[\w+/]={0,2})`, "gi");
const CODE = new RegExp(
  String.raw`\b${anyOf(String.raw`pin cv[vc]2? otp (?:2fa|security|verification|one-time)(?=\scode)`)}(?: code| number)?${SAYS}(\d{3,8})(?![\w-]|[.,]\d)`,
  "gi",
);
const LONG_WORD = /(?<![\w+/-])[\w+/-]{32,}={0,2}/g;

/** Keys by their issuer's mark, by the word before them, or by looking random. */
export function findSecrets(text: string) {
  const isUnclaimed = (start: number, end: number) => !isReference(text, start, end);
  return [
    ...spansOf(text, PRIVATE_KEY, "secret"),
    ...spansOf(text, ISSUED, "secret", (value) => value.length >= 20 && /[A-Z\d]/.test(value)),
    ...spansOf(text, IN_URL, "secret"),
    ...spansOf(text, WEBHOOK, "secret"),
    ...spansOf(text, PASSWORD, "secret", (value, start, end) => isPassword(value, text, start, end)),
    ...spansOf(text, TOKEN, "secret", (value, start) =>
      isToken(value, /[:=] ?["']?$/.test(text.slice(start - 3, start))),
    ),
    ...spansOf(text, CODE, "secret"),
    ...spansOf(text, LONG_WORD, "secret", (value, start, end) => looksRandom(value) && isUnclaimed(start, end)),
  ];
}

/** "password: swordfish" and "password is hunter2", but not "password was reset" or "password changed 3 times". */
function isPassword(value: string, text: string, start: number, end: number) {
  const lead = text.slice(Math.max(0, start - 2), start);
  if (/[="'`]$|= $/.test(lead)) return true;
  if (lead.includes(":") && !/^ \p{L}/u.test(text.slice(end, end + 2))) return true;
  return value.length >= 4 && /[\d@#$%^&*_]|[!?].|\p{Ll}\p{Lu}/u.test(value) && !/^\d+(?:[-./]\d+)+$/.test(value);
}

/** "Key" and "basic" are everyday words, so without a colon what follows them has to be long. */
function isToken(value: string, isAssigned: boolean) {
  const mixes = (/\d/.test(value) && /[a-z]/i.test(value)) || /[a-z][A-Z].*[a-z][A-Z]/.test(value.slice(0, 64));
  return mixes && value.length >= (isAssigned ? 8 : 16);
}

/** Random characters switch between capitals, small letters and digits more often than not. Words and paths do not. */
function looksRandom(value: string) {
  const stretches = value.match(/[a-z]+|[A-Z]+|\d+/g)?.length ?? 0;
  const share = (pattern: RegExp) => (value.match(pattern)?.length ?? 0) / value.length;
  return stretches > value.length * 0.45 && share(/[A-Z]/g) > 0.15 && share(/[a-z]/g) > 0.15;
}
