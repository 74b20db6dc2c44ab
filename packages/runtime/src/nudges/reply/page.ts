import { hash } from "node:crypto";
import { html, raw } from "hono/html";

export type Markup = ReturnType<typeof html>;

const STYLE = `
:root { color-scheme: light dark; --muted: light-dark(#585e6b, #a3a8b5); --line: light-dark(#c9ccd4, #454955);
  --accent: light-dark(#4349c9, #a3a8ff); --subtle: light-dark(#f6f7f9, #1d1f25) }
body { margin: 0; font: 15px/1.5 Inter, system-ui, sans-serif; overflow-wrap: anywhere;
  color: light-dark(#1b1d22, #e8e9ed); background: light-dark(#fff, #16171b) }
main, form { display: grid; gap: 16px }
main { max-width: 600px; margin: auto; padding: 40px 20px }
h1, h2, p, dl, dd, blockquote { margin: 0 }
h1 { font-size: 22px; line-height: 1.3 }
h2 { font-size: 15px }
a { color: var(--accent) }
dl { display: grid; grid-template-columns: fit-content(40%) 1fr; gap: 6px 16px }
dt, small { color: var(--muted) }
dt { min-width: 4em }
dd { grid-column: 2 }
dl, blockquote, [role=alert], [role=note] { padding: 12px 16px; border-radius: 8px; background: var(--subtle) }
blockquote { white-space: pre-wrap }
[role=alert] { color: light-dark(#ad2424, #ff9c9c) }
label { display: flex; gap: 8px; align-items: baseline }
input { flex: none; accent-color: var(--accent) }
textarea, button { font: inherit; color: inherit; background: none; border: 1px solid var(--line); border-radius: 8px }
textarea { padding: 8px }
button { padding: 9px 18px; margin-right: 8px; cursor: pointer }
button:first-of-type { color: light-dark(#fff, #14152e); background: var(--accent); border-color: var(--accent) }`;

/**
 * Posts the token in a request body and removes it from the browser's history. The post has no
 * answer, so it changes nothing.
 */
const SCRIPT = `
const [form] = document.forms;
form.token.value = location.hash.slice(1);
history.replaceState(null, "", location.pathname);
form.submit();`;

const allowed = (source: string) => `'sha256-${hash("sha256", source, "base64")}'`;

const HEADERS = {
  "content-type": "text/html; charset=utf-8",
  "content-security-policy": `default-src 'none'; style-src ${allowed(STYLE)}; script-src ${allowed(SCRIPT)}; base-uri 'none'; form-action 'self'; frame-ancestors 'none'`,
  "referrer-policy": "no-referrer",
  "cache-control": "no-store",
  "x-content-type-options": "nosniff",
  "x-robots-tag": "noindex",
};

export async function page(title: string, body: Markup, status = 200) {
  const whole = await html`<!doctype html><html lang="en"><meta charset="utf-8">
    <meta name="viewport" content="width=device-width"><title>${title} · Overrule</title><style>${raw(STYLE)}</style>
    <main><small>Overrule</small><h1>${title}</h1>${body}</main></html>`;
  return new Response(whole.toString(), { status, headers: HEADERS });
}

export const form = (token: string, fields: Markup | "") =>
  html`<form method="post" action="reply"><input type="hidden" name="token" value="${token}">${fields}</form>`;

export const lines = (rows: (readonly [label: string, text: string])[]) =>
  html`<dl>${rows.map(([label, text]) => html`<dt>${label}</dt><dd>${text}</dd>`)}</dl>`;

export const opening = () =>
  page(
    "Opening…",
    html`${form("", "")}<noscript><p>This page needs JavaScript to read its link. Allow it, or answer in the console.</p></noscript>
      <script>${raw(SCRIPT)}</script>`,
  );
