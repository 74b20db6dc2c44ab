/**
 * Defangs URLs, domains and IP addresses, which chat and mail clients link automatically whatever
 * the markup.
 */
export const defangLinks = (text: string) =>
  text
    .replace(/(?<=[\p{L}\p{N}])[.。．](?=\p{L})/gu, "[.]")
    .replace(/\b\d{1,3}(\.\d{1,3}){3}\b/g, (address) => address.replaceAll(".", "[.]"))
    .replaceAll("://", "[:]//");

const FULL_WIDTH = 0xfee0;

/**
 * Replaces characters that could start markup, a mention or a command with their full-width forms.
 * Backslash escapes would not work: Slack has none for most of these, and the adapters turn "@name"
 * into a mention themselves.
 */
export const escapeChatMarkup = (text: string) =>
  defangLinks(
    text.replace(/[@#<>&*_~`|\\[\]{}]|(?<![\w:/])\/|^[-+]/g, (mark) =>
      String.fromCharCode(mark.charCodeAt(0) + FULL_WIDTH),
    ),
  );
